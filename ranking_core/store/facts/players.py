"""Who is who: gives one id to a league's player, whom several sources number and spell in their own ways."""

from collections import defaultdict
from dataclasses import dataclass, field

import pandas as pd

from ranking_core.leagues import League
from ranking_core.leagues.players import name_key
from ranking_core.store.database import Database
from ranking_core.store.frames import read_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)

LONGEST_BREAK_YEARS = 2
"""A name that was last seen longer ago than this is someone else's: sons take their fathers' names."""
LINE = ["game_id", "team", "points", "field_goals_attempted", "defensive_rebounds", "assists", "fouls"]
MATCHING_LINES = 3
"""This many identical lines in the same games make two names, such as Nic and Nicolas, one player."""


@dataclass
class Person:
    name_keys: set[str] = field(default_factory=set)
    stints: set[tuple[str, int]] = field(default_factory=set)

    def years_from(self, other: Person, same_team: bool) -> int:
        gaps = (
            abs(year - other_year)
            for team, year in self.stints
            for other_team, other_year in other.stints
            if team == other_team or not same_team
        )
        return min(gaps, default=99)


def identify_players(database: Database, league: League, lines: pd.DataFrame) -> pd.Series[int]:
    """The `player_id` of each box-score line. Players not seen before are added."""
    seen = (
        lines[["outside_id", "player_name", "team"]].assign(year=lines["game_id"].str[:4]).drop_duplicates()
    )
    people: dict[str, Person] = defaultdict(Person)
    for outside_id, name, team, year in seen.to_numpy().tolist():
        people[outside_id].name_keys.add(name_key(name))
        people[outside_id].stints.add((team, int(year)))

    ids: dict[str, int] = dict(database.rows(sql("ids"), {"league": league.name}))
    spelled = dict(zip(seen["outside_id"], seen["player_name"], strict=True))
    if strangers := {outside_id: person for outside_id, person in people.items() if outside_id not in ids}:
        ids |= _recognise(database, league, strangers, lines)
        ids |= _add(
            database,
            league,
            {outside_id: spelled[outside_id] for outside_id in sorted(strangers.keys() - ids)},
        )
    database.insert(sql("name_the_nameless"), [(ids[who], name) for who, name in spelled.items()])
    _remember(database, league, people, ids)
    return lines["outside_id"].map(ids)


def _recognise(
    database: Database, league: League, strangers: dict[str, Person], lines: pd.DataFrame
) -> dict[str, int]:
    """Which of the new ids belong to stored players. A doubt leaves two players rather than a wrong one."""
    issuers = {outside_id.split(":")[0] for outside_id in strangers}
    known = _people_without_an_id_from(database, league, issuers)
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


def _people_without_an_id_from(database: Database, league: League, issuers: set[str]) -> dict[int, Person]:
    rows = database.rows(sql("without_an_id_from"), {"league": league.name, "issuers": list(issuers)})
    people: dict[int, Person] = defaultdict(Person)
    for row in rows:
        people[row.player_id].name_keys.add(row.name_key)
        people[row.player_id].stints.add((row.team, row.year))
    return people


def _by_identical_lines(database: Database, lines: pd.DataFrame) -> dict[str, int]:
    stored = read_frame(database, sql("telling_lines"), {"games": lines["game_id"].unique().tolist()})
    twins = lines.dropna(subset=LINE).merge(stored, on=LINE)
    counts = twins.groupby(["outside_id", "player_id"]).size()
    return _one_to_one(counts[counts >= MATCHING_LINES].reset_index())


def _one_to_one(pairs: pd.DataFrame) -> dict[str, int]:
    sure = pairs[~pairs.duplicated("outside_id", keep=False) & ~pairs.duplicated("player_id", keep=False)]
    return dict(zip(sure["outside_id"], sure["player_id"].tolist(), strict=True))


def _add(database: Database, league: League, player_names: dict[str, str]) -> dict[str, int]:
    added = database.column(sql("add"), {"league": league.name, "names": list(player_names.values())})
    return dict(zip(player_names, added, strict=True))


def _remember(database: Database, league: League, people: dict[str, Person], ids: dict[str, int]) -> None:
    rows_by_kind: dict[str, list[tuple[object, ...]]] = {
        "ids": [(league.name, who, ids[who]) for who in people],
        "names": [(key, ids[who]) for who, person in people.items() for key in person.name_keys],
        "stints": [(ids[who], *stint) for who, person in people.items() for stint in person.stints],
    }
    for kind, rows in rows_by_kind.items():
        database.insert(sql(f"remember_{kind}"), rows)
