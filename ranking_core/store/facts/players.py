"""Who is who: gives one id to a player whom several sources number and spell in their own ways."""

from collections import defaultdict
from dataclasses import dataclass, field

import pandas as pd
from psycopg2.extras import execute_values

from ranking_core.leagues.players import name_key
from ranking_core.store.database import Database
from ranking_core.store.frames import read_frame

LONGEST_BREAK_YEARS = 2
"""A name that was last seen longer ago than this is someone else's: sons take their fathers' names."""
LINE = ["game_id", "team", "points", "field_goals_attempted", "defensive_rebounds", "assists", "fouls"]
MATCHING_LINES = 3
"""This many identical lines in the same games make two names, such as Nic and Nicolas, one player."""


@dataclass
class Person:
    name_keys: set[str] = field(default_factory=set)
    stints: set[tuple[str, int]] = field(default_factory=set)

    def years_from(self, other: "Person", same_team: bool) -> int:
        gaps = (
            abs(year - other_year)
            for team, year in self.stints
            for other_team, other_year in other.stints
            if team == other_team or not same_team
        )
        return min(gaps, default=99)


def identify_players(database: Database, lines: pd.DataFrame) -> "pd.Series[int]":
    """The `player_id` of each box-score line. Players not seen before are added."""
    seen = (
        lines[["outside_id", "player_name", "team"]].assign(year=lines["game_id"].str[:4]).drop_duplicates()
    )
    people: dict[str, Person] = defaultdict(Person)
    for outside_id, name, team, year in seen.to_numpy().tolist():
        people[outside_id].name_keys.add(name_key(name))
        people[outside_id].stints.add((team, int(year)))

    ids: dict[str, int] = dict(database.rows("select outside_id, player_id from facts.player_ids"))
    if strangers := {outside_id: person for outside_id, person in people.items() if outside_id not in ids}:
        ids |= _recognise(database, strangers, lines)
        spelled = dict(zip(seen["outside_id"], seen["player_name"], strict=True))
        ids |= _add(
            database, {outside_id: spelled[outside_id] for outside_id in sorted(strangers.keys() - ids)}
        )
    _remember(database, people, ids)
    return lines["outside_id"].map(ids)


def _recognise(database: Database, strangers: dict[str, Person], lines: pd.DataFrame) -> dict[str, int]:
    """Which of the new ids belong to stored players. A doubt leaves two players rather than a wrong one."""
    issuers = {outside_id.split(":")[0] for outside_id in strangers}
    known = _people_without_an_id_from(database, issuers)
    if not known:
        return {}
    by_lines = _by_identical_lines(database, lines[lines["outside_id"].isin(list(strangers))])
    found = {outside_id: player for outside_id, player in by_lines.items() if player in known}
    for same_team, years in ((True, 1), (False, LONGEST_BREAK_YEARS)):
        pairs = pd.DataFrame(
            [
                (outside_id, player)
                for outside_id, stranger in strangers.items()
                if outside_id not in found
                for player, person in known.items()
                if stranger.name_keys & person.name_keys
                and player not in found.values()
                and stranger.years_from(person, same_team) <= years
            ],
            columns=["outside_id", "player_id"],
        )
        found |= _one_to_one(pairs)
    return found


def _people_without_an_id_from(database: Database, issuers: set[str]) -> dict[int, Person]:
    rows = database.rows(
        """
        select player_id, name_key, team, year
        from facts.player_names inner join facts.player_stints using (player_id)
        where player_id not in (
            select player_id from facts.player_ids where split_part(outside_id, ':', 1) = any(%(issuers)s)
        )
        """,
        {"issuers": list(issuers)},
    )
    people: dict[int, Person] = defaultdict(Person)
    for row in rows:
        people[row.player_id].name_keys.add(row.name_key)
        people[row.player_id].stints.add((row.team, row.year))
    return people


def _by_identical_lines(database: Database, lines: pd.DataFrame) -> dict[str, int]:
    stored = read_frame(
        database,
        "select * from facts.player_box_scores where game_id = any(%(games)s) and points >= 4",
        {"games": lines["game_id"].unique().tolist()},
    )
    twins = lines.dropna(subset=LINE).merge(stored, on=LINE)
    counts = twins.groupby(["outside_id", "player_id"]).size()
    return _one_to_one(counts[counts >= MATCHING_LINES].reset_index())


def _one_to_one(pairs: pd.DataFrame) -> dict[str, int]:
    sure = pairs[~pairs.duplicated("outside_id", keep=False) & ~pairs.duplicated("player_id", keep=False)]
    return dict(zip(sure["outside_id"], sure["player_id"].tolist(), strict=True))


def _add(database: Database, player_names: dict[str, str]) -> dict[str, int]:
    added = database.rows(
        "insert into facts.players (player_name) select unnest(%(names)s::text[]) returning player_id",
        {"names": list(player_names.values())},
    )
    return dict(zip(player_names, (row.player_id for row in added), strict=True))


def _remember(database: Database, people: dict[str, Person], ids: dict[str, int]) -> None:
    rows_by_table = {
        "player_ids": [(who, ids[who]) for who in people],
        "player_names": [(key, ids[who]) for who, person in people.items() for key in person.name_keys],
        "player_stints": [(ids[who], *stint) for who, person in people.items() for stint in person.stints],
    }
    with database.connection.cursor() as cursor:
        for table, rows in rows_by_table.items():
            execute_values(
                cursor, f"insert into facts.{table} values %s on conflict do nothing", rows, page_size=5000
            )
