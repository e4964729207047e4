"""What bears on one game besides the two teams' strength: the court, the schedule, and what is at stake."""

import numpy as np
from scipy.special import ndtri

from ranking_core.leagues.evidence import Bools, Evidence, Floats, Ints
from ranking_core.methods.basketball.power.parameters import HOME_EFFECTS, REST_EFFECTS
from ranking_core.methods.basketball.power.timeline import NEVER, Timeline, day_numbers, latest
from ranking_core.methods.core.method import Fixtures

KM_PER_DEGREE_OF_LATITUDE = 111.0
OVERTIME_SHARE = 0.4
"""Assumed: some sources round minutes, so a team has played overtime only if it has this much of one."""
AFTERMATH_DAYS = 3
REMATCH_DAYS = 10
"""Tuned: how long a game, and a meeting, bear on the next."""
PLAYOFF_CUT_WIN_SHARE, SAFE_WIN_SHARE = 0.53, 0.62
"""Tuned, where half of the teams reach the playoffs."""
WIN_SHARE_SD = 0.15
"""Assumed, between teams."""
RACE_GAMES, RACE_WIN_SHARE, COASTING_GAMES = 16, 0.08, 4
"""Tuned: when the race begins, how near the cut a team is in it, and when a safe team eases off."""


def circumstances(evidence: Evidence, timeline: Timeline, fixtures: Fixtures) -> Floats:
    """Fixtures by `HOME_EFFECTS` and `REST_EFFECTS`. A fixture's day is an index into `Timeline.days`."""
    game_day, is_hosted = day_numbers(evidence, fixtures.game_date), ~fixtures.is_neutral
    sides = np.array([fixtures.home, fixtures.away])
    arenas = _arenas(evidence)
    by_side = {
        **_travel(evidence, fixtures, sides, game_day, arenas[:, :2]),
        **_aftermath(evidence, timeline, fixtures.day, sides, game_day),
        **_stakes(evidence, timeline, fixtures, sides),
    }
    terms = {
        "home": is_hosted,
        "home_postseason": is_hosted & fixtures.is_postseason,
        "home_altitude_km": is_hosted * np.nan_to_num(arenas[fixtures.home, 2] / 1000),
        **{name: np.subtract(*amounts, dtype=float) for name, amounts in by_side.items()},
    }
    return np.column_stack([terms[name.removesuffix("_points")] for name in HOME_EFFECTS | REST_EFFECTS])


def _arenas(evidence: Evidence) -> Floats:
    """Teams by latitude, longitude and altitude in metres. NaN where the declaration gives none."""
    arenas = (evidence.league.team_in(team, evidence.season).arena for team in evidence.teams)
    return np.array([arena or (np.nan,) * 3 for arena in arenas], float)


def _km_between(evidence: Evidence, origin: Floats, destination: Floats) -> Floats:
    """On a flat map, true at the middle latitude of the league's arenas. Zero where a place is unknown."""
    latitudes = [team.arena.latitude for team in evidence.league.teams.values() if team.arena] or [0.0]
    km_per_degree = KM_PER_DEGREE_OF_LATITUDE * np.array([1, np.cos(np.radians(np.mean(latitudes)))])
    degrees = abs(np.nan_to_num(origin - destination))
    km: Floats = np.linalg.norm(np.minimum(degrees, 360 - degrees) * km_per_degree.round(), axis=-1)
    return km


def _travel(
    evidence: Evidence, fixtures: Fixtures, sides: Ints, game_day: Ints, places: Floats
) -> dict[str, Floats | Bools]:
    """From the regular season's schedule alone: that a playoff game exists can give away a result."""
    games = evidence.schedule[["game_date", "home", "away"]][evidence.schedule["stage"] == "regular"]
    day, home, away = day_numbers(evidence, games["game_date"]), *games[["home", "away"]].to_numpy(np.int64).T
    venue = np.full((day.max(initial=0) + 2, len(evidence.teams)), -1)
    venue[day, home] = venue[day, away] = home
    yesterday, day_before = (venue[(game_day - ago).clip(-1, len(venue) - 1), sides] for ago in (1, 2))
    origin = np.select([yesterday >= 0, day_before >= 0], [yesterday, day_before], fixtures.home)
    km = _km_between(evidence, places[origin], places[fixtures.home])
    is_away = (sides != fixtures.home) & ~fixtures.is_neutral
    return {
        "back_to_back": yesterday >= 0,
        "back_to_back_away": (yesterday >= 0) & is_away,
        "travel_1000_km": km / 1000 * ~fixtures.is_neutral,
    }


def _aftermath(
    evidence: Evidence, timeline: Timeline, row: Ints, sides: Ints, game_day: Ints
) -> dict[str, Floats | Bools]:
    """Of the team's last game, and of its last against this opponent: the loser does better next time."""
    teams, known_day = timeline.teams, timeline.known_day.repeat(2)
    team, opponent = timeline.sides.ravel(), timeline.sides[:, ::-1].ravel()
    day = np.append(timeline.game_day.repeat(2), NEVER)
    has_won = np.append(np.outer(timeline.margin, (1, -1)) > 0, False)
    regulation = timeline.game_rules.team_minutes + OVERTIME_SHARE * timeline.game_rules.team_overtime_minutes
    is_long = np.append(evidence.played["home_minutes"].to_numpy(float).repeat(2) > regulation, False)
    last = latest(known_day, team, timeline.days, teams)[row, sides]
    met = latest(known_day, team * teams + opponent, timeline.days, teams**2)[
        row, sides * teams + sides[::-1]
    ]
    is_recent = game_day - day[last] <= AFTERMATH_DAYS
    return {
        "after_overtime": is_recent & is_long[last],
        "after_win": is_recent * (2.0 * has_won[last] - 1),
        "won_last_meeting": has_won[met] * np.exp((day[met] - game_day) / REMATCH_DAYS),
    }


def _stakes(
    evidence: Evidence, timeline: Timeline, fixtures: Fixtures, sides: Ints
) -> dict[str, Floats | Bools]:
    """Late in the regular season, teams near the cut try harder, and those that are safe ease off."""
    is_regular = timeline.is_regular
    wins = timeline.by_team(is_regular & (timeline.margin > 0), is_regular & (timeline.margin < 0))
    win_share = wins / timeline.by_team(is_regular, is_regular).clip(1)
    win_share -= _cut_shift(evidence)
    stakes = {
        "playoff_race": timeline.lateness(RACE_GAMES)
        * np.exp(-(((win_share - PLAYOFF_CUT_WIN_SHARE) / RACE_WIN_SHARE) ** 2)),
        "coasting": timeline.lateness(COASTING_GAMES) * (win_share > SAFE_WIN_SHARE),
    }
    return {name: amount[fixtures.day, sides] * ~fixtures.is_postseason for name, amount in stakes.items()}


def _cut_shift(evidence: Evidence) -> float:
    """How much more of its games a team must win than if half of the league reached the playoffs.

    The cut is known only roughly, so the share that qualifies is taken to the nearest sixth. Without
    playoffs, the race is for the top of the table.
    """
    season = evidence.league.season_format(evidence.season)
    qualifying = season.rules.playoff_teams * season.group_count / max(len(season.teams), 1)
    return float(WIN_SHARE_SD * ndtri(1 - np.clip(round(6 * qualifying), 1, 5) / 6))
