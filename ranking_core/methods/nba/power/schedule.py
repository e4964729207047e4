"""What the schedule does to a game: home court, tiredness and travel."""

import numpy as np

from ranking_core.leagues.nba import TEAMS
from ranking_core.methods.evidence import Evidence, Floats
from ranking_core.methods.method import Fixtures
from ranking_core.methods.nba.power.timeline import day_numbers

HOME_TERMS = ("home", "home_postseason", "home_altitude")
REST_TERMS = ("back_to_back", "back_to_back_away", "two_days_off", "recent_games", "travel")


def circumstances(evidence: Evidence, fixtures: Fixtures) -> Floats:
    """Fixtures by `HOME_TERMS` and `REST_TERMS`."""
    arenas = [TEAMS[code] for code in evidence.teams]
    altitude_km = np.array([arena.altitude_m for arena in arenas]) / 1000
    places = np.array([(arena.latitude * 0.111, arena.longitude * 0.088) for arena in arenas])
    distance = np.linalg.norm(places[:, None] - places, axis=2)
    games = evidence.schedule[evidence.schedule["stage"] == "regular"]
    venue = np.full((500, len(arenas)), -1)
    for side in ("home", "away"):
        venue[day_numbers(evidence, games["game_date"]), games[side].to_numpy(int)] = games["home"]
    before = (day_numbers(evidence, fixtures.game_date)[:, None] - np.arange(1, 6)).clip(0, 499)
    at_home = ~fixtures.is_neutral

    def tiredness(team, is_away):
        recent = venue[before, team[:, None]]
        played = recent >= 0
        origin = np.where(played[:, 0], recent[:, 0], np.where(played[:, 1], recent[:, 1], fixtures.home))
        return np.column_stack(
            [
                played[:, 0],
                played[:, 0] * is_away * at_home,
                ~played[:, :2].any(axis=1),
                played.sum(axis=1),
                distance[origin, fixtures.home] * at_home,
            ]
        )

    home = np.column_stack([at_home, at_home * fixtures.is_postseason, at_home * altitude_km[fixtures.home]])
    rest = (tiredness(fixtures.home, 0) - tiredness(fixtures.away, 1)) * ~fixtures.is_postseason[:, None]
    return np.hstack([home, rest])
