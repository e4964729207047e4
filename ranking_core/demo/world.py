"""The whole simulated world. The same seed always gives the same world, made a season at a time."""

from datetime import date
from functools import lru_cache, partial

from ranking_core.demo import cricket_year
from ranking_core.demo.nba_season import NbaSeason
from ranking_core.leagues import nba


class World:
    def __init__(self, seed: int = 1) -> None:
        self.seed = seed
        self.nba_season = lru_cache(maxsize=6)(partial(NbaSeason, seed))
        self.cricket_year = lru_cache(maxsize=120)(partial(cricket_year.play_year, seed))

    def strengths(self, league: str, day: date) -> dict[str, float]:
        """The truth that ratings estimate: points a game in the NBA, log-odds in cricket."""
        if league == "nba":
            return self.nba_season(nba.season_of(day)).strengths(day)
        return cricket_year.strengths(self.seed, league, day)
