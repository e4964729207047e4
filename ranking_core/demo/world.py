"""The whole simulated world. The same seed always gives the same world, made a season at a time."""

from datetime import date
from functools import lru_cache, partial

from ranking_core.demo import cricket_year
from ranking_core.demo.basketball import LEAGUE
from ranking_core.demo.basketball.season import BasketballSeason


class World:
    def __init__(self, seed: int = 1) -> None:
        self.seed = seed
        self.basketball_season = lru_cache(maxsize=6)(partial(BasketballSeason, seed))
        self.cricket_year = lru_cache(maxsize=120)(partial(cricket_year.play_year, seed))

    def strengths(self, league: str, day: date) -> dict[str, float]:
        """The truth that ratings estimate: points a game in basketball, log-odds in cricket."""
        if league == LEAGUE.name:
            return self.basketball_season(LEAGUE.season_of(day)).strengths(day)
        return cricket_year.strengths(self.seed, league, day)
