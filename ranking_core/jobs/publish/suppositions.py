"""What a user supposes of players, read into the evidence as a report or a roster would be."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np
import pandas as pd

from ranking_core.errors import InputError
from ranking_core.leagues.evidence import Evidence
from ranking_core.leagues.players import name_key
from ranking_core.leagues.records import FEWEST_ON_A_ROSTER
from ranking_core.methods.basketball.power.players.rosters import SUPPOSED_OUT
from ranking_core.methods.core.method import Ratings
from ranking_core.store.database import Database
from ranking_core.store.published import lookups


class Supposed(NamedTuple):
    evidence: Evidence
    sentences: list[str]
    """Each supposition as it was understood."""


def suppose(
    database: Database,
    evidence: Evidence,
    ratings: Ratings,
    day: date,
    without: Sequence[str],
    joining: Sequence[str],
    sides: Sequence[int] = (),
) -> Supposed:
    """`without` has PLAYER or PLAYER:UNTIL, and `joining` PLAYER:TEAM. Any `sides` limit who can be out."""
    if ratings.players is None:
        raise InputError("Only basketball's power method knows who is playing.")
    team_of = dict(ratings.players[["player", "team"]].to_numpy().tolist())
    names, teams = lookups.player_names(database, list(team_of)), evidence.teams
    labels = {player: (name, teams[team_of[player]]) for player, name in names.items()}
    moves = _one_each(names, [_read_move(database, evidence, labels, text) for text in joining], "teams")
    for player, team in moves.items():
        if team == team_of[player]:
            raise InputError(f"{names[player]} plays for {teams[team]} already, as of {day}.")
        if [*moves.values()].count(team) >= FEWEST_ON_A_ROSTER:
            raise InputError(f"At most {FEWEST_ON_A_ROSTER - 1} players can join {teams[team]} at once.")
    sentences = [f"{names[p]} moves from {teams[team_of[p]]} to {teams[team]}" for p, team in moves.items()]
    team_of |= moves

    eligible = {player: label for player, label in labels.items() if not sides or team_of[player] in sides}
    nobody = "Neither team has a player" if sides else f"As of {day}, no team has a player"
    returns = _one_each(
        names, [_read_absence(database, eligible, nobody, day, text) for text in without], "dates"
    )
    missing = ratings.players[ratings.players["status"].isin(["out", "absent"])].set_index("player")
    for player, back in returns.items():
        length = f"until {back}" if back else "for the season"
        already = " (the baseline has them out too, for as long as it expects)" * (player in missing.index)
        sentences.append(f"{names[player]} ({teams[team_of[player]]}) is out {length}{already}")
    for player in missing.index[missing["return_date"].isna() & ~missing["is_out_for_season"]]:
        if player in moves and player not in returns:
            returns[player] = day
            sentences.append(f"{names[player]}, who is out with no return date, plays at once")
    return Supposed(_with_absences(_with_moves(evidence, day, moves), day, returns, team_of), sentences)


def team_index(evidence: Evidence, name: str) -> int:
    league, season = evidence.league, evidence.season
    playing = tuple(league.teams_in(season)) or evidence.teams
    return evidence.teams.index(league.team_among(name, playing, season))


def read_date(text: str, whole: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"In {whole!r}, {text!r} is not a date like 2024-03-31.") from None


Labels = dict[int, tuple[str, str]]
"""Each player's name and team."""


def _read_move(database: Database, evidence: Evidence, labels: Labels, text: str) -> tuple[int, int]:
    name, _, team = text.partition(":")
    if not team.strip():
        raise InputError(f"Write a move as PLAYER:TEAM, not {text!r}.")
    return _player(database, labels, "No team has a player", name), team_index(evidence, team.strip())


def _read_absence(
    database: Database, labels: Labels, nobody: str, day: date, text: str
) -> tuple[int, date | None]:
    name, has_date, until = text.partition(":")
    back = read_date(until, text) if has_date else None
    if back and back <= day:
        raise InputError(f"In {text!r}, the return must be after {day}, the morning that this stands on.")
    return _player(database, labels, nobody, name), back


def _player(database: Database, labels: Labels, nobody: str, name: str) -> int:
    """By any whole name under which the player has been seen, or else by a surname, or a first name."""
    name, key = name.strip(), name_key(name)
    surnames = {player: _surnames(whole) for player, (whole, _) in labels.items()}
    found = [player for player in lookups.players_named(database, key) if player in labels]
    found = found or [player for player in labels if key in surnames[player]]
    found = found or [player for player, (whole, _) in labels.items() if key == name_key(whole.split()[0])]
    if len(found) > 1:
        choices = ", ".join(sorted("{} ({})".format(*labels[player]) for player in found))
        raise InputError(f"{name!r} could be any of: {choices}.")
    if not found:
        spellings = {
            spelling: whole
            for player, (whole, _) in labels.items()
            for spelling in (name_key(whole), *surnames[player])
        }
        near = "".join(f"; the nearest is {spellings[key]}" for key in get_close_matches(key, spellings, 1))
        raise InputError(f"{nobody} named {name!r}{near if labels else '; no player box scores are loaded'}.")
    return found[0]


def _surnames(name: str) -> set[str]:
    """All that follows each word of the name, so that one of several words counts whole or by its end."""
    words = name.split()
    return {name_key(" ".join(["", *words[start:]])) for start in range(1, len(words))} - {
        "jr",
        "sr",
        "ii",
        "iii",
        "iv",
        "",
    }


def _one_each[T](names: dict[int, str], pairs: list[tuple[int, T]], what: str) -> dict[int, T]:
    chosen = dict(pairs)
    for player, value in pairs:
        if value != chosen[player]:
            raise InputError(f"{names[player]} is given two {what}.")
    return chosen


def _with_moves(evidence: Evidence, day: date, moves: dict[int, int]) -> Evidence:
    """The day's own prices count as the eve's, or they would be taken to have known of the moves."""
    if not moves:
        return evidence
    dates, eve = evidence.futures["date"], max(day - timedelta(days=1), evidence.first_day.item())
    return replace(
        evidence,
        rosters=_with_rows(evidence.rosters, day, player=list(moves), team=list(moves.values())),
        futures=evidence.futures.assign(date=np.minimum(dates.to_numpy(), np.datetime64(eve))),
    )


def _with_absences(
    evidence: Evidence, day: date, returns: dict[int, date | None], team_of: dict[int, int]
) -> Evidence:
    absences = _with_rows(
        evidence.absences,
        day,
        player=list(returns),
        team=[team_of[player] for player in returns],
        status=SUPPOSED_OUT,
        reason="",
        return_date=np.array(list(returns.values()), "datetime64[s]"),
        is_out_for_season=[back is None for back in returns.values()],
    )
    return replace(evidence, absences=absences)


def _with_rows(table: pd.DataFrame, day: date, **columns: object) -> pd.DataFrame:
    """They come last, and so win over any other row of that day."""
    added = pd.DataFrame(columns).assign(date=pd.Timestamp(day).as_unit("s"))
    return pd.concat([table, added], ignore_index=True) if len(added) else table
