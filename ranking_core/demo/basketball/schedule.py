"""An 82-game regular season. Teams are numbered by their place in `CODES`: five to a division."""

from datetime import date, timedelta
from itertools import permutations

import numpy as np

from ranking_core.demo.basketball import LEAGUE
from ranking_core.demo.chance import Integers

CODES = tuple(
    team.code for team in sorted(LEAGUE.teams.values(), key=lambda team: (team.conference, team.division))
)
CONFERENCES = (range(15), range(15, 30))

_SEASON_DAYS = 174
_ALL_STAR_BREAK = range(115, 121)
_BUSYNESS = (0.85, 1.25, 0.7, 1.25, 1.0, 0.95, 1.0)  # From Tuesday to Monday.


def opening_night(season: int) -> date:
    """The first Tuesday from 19 October."""
    earliest = date(season - 1, 10, 19)
    return earliest + timedelta(days=(1 - earliest.weekday()) % 7)


def regular_season(season: int, random: np.random.Generator) -> Integers:
    """Rows of days since opening night, home team and away team, in order of play."""
    waiting = np.array(
        [pair for pair in permutations(range(30), 2) for _ in range(_home_games(*pair, season))]
    )
    streaks = np.zeros(30, dtype=np.int64)
    nights: list[Integers] = []
    while len(waiting):
        day = len(nights)
        chosen = _pick_games(waiting, streaks, _games_on(day, len(waiting)), random)
        nights.append(np.column_stack([np.full(len(chosen), day), waiting[chosen]]))
        streaks = np.where(np.isin(np.arange(30), waiting[chosen]), streaks + 1, 0)
        waiting = np.delete(waiting, chosen, axis=0)
    return np.concatenate(nights)


def _home_games(home: int, away: int, season: int) -> int:
    """Four meetings in the division, two across conferences, and three or four (in rotation) otherwise."""
    if home // 15 != away // 15:
        return 1
    if home // 5 == away // 5:
        return 2
    step = away - home if home < away else home - away - 1
    return 1 if (step + season) % 5 == 0 else 2


def _games_on(day: int, games_left: int) -> int:
    if day in _ALL_STAR_BREAK:
        return 0
    days_left = _SEASON_DAYS - day - len(_ALL_STAR_BREAK) * (day < _ALL_STAR_BREAK.start)
    return round(games_left / days_left * _BUSYNESS[day % 7]) if days_left > 1 else games_left


def _pick_games(waiting: Integers, streaks: Integers, count: int, random: np.random.Generator) -> list[int]:
    """Prefers teams that are rested or behind. Nobody plays three nights running."""
    window = np.bincount(waiting.ravel(), minlength=30) - 0.85 * streaks + random.normal(0, 0.5, 30)
    urgency = window[waiting].sum(axis=1) + random.normal(0, 0.5, len(waiting))
    busy = set(np.flatnonzero(streaks >= 2).tolist())
    chosen: list[int] = []
    for game in np.argsort(-urgency).tolist():
        if len(chosen) >= count:
            break
        if busy.isdisjoint(teams := waiting[game].tolist()):
            busy.update(teams)
            chosen.append(game)
    return chosen
