"""Leagues of which only scores are known, with true strengths, for tests and benchmarks."""

from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import skellam

from ranking_core.leagues import League
from ranking_core.leagues.evidence import DAY, Evidence, Floats

LEAGUE = League(name="own", title="Own", pipeline="own", game_id_suffix="-own")
FIRST_SEASON = 2001
SEASON_DAYS = 260
KEPT = 0.85
"""The share of its strength that a team keeps from one season to the next."""


class Season(NamedTuple):
    evidence: Evidence
    """Its games also have the true chances, `true_home` and `true_draw`."""
    strengths: Floats
    """Each team's true margin against the average one."""


@dataclass(frozen=True)
class Game:
    """Each side's goals are Poisson, and each team hosts each once a season. By default, football."""

    teams: int = 20
    goals: float = 1.35
    spread: float = 0.2
    """The standard deviation of strengths, as logarithms of the rate of scoring."""
    home: float = 0.13
    points_per_goal: float = 1.0
    is_result_only: bool = False

    def seasons(self, count: int, seed: int = 0, league: League = LEAGUE) -> list[Season]:
        random = np.random.default_rng(seed)
        names = tuple(league.teams) or tuple(f"Team {number:02}" for number in range(self.teams))
        strength, seasons = random.normal(0, self.spread, self.teams), []
        for season in range(FIRST_SEASON, FIRST_SEASON + count):
            games = self._games(strength, league, season, random)
            margins = 2 * self.goals * self.points_per_goal * np.sinh(strength[:, None] - strength)
            seasons.append(Season(Evidence(league, season, names, games), margins.mean(axis=1)))
            strength = KEPT * strength + random.normal(0, self.spread * (1 - KEPT**2) ** 0.5, self.teams)
        return seasons

    def _games(
        self, strength: Floats, league: League, season: int, random: np.random.Generator
    ) -> pd.DataFrame:
        home, away = random.permutation(list(permutations(range(self.teams), 2))).T
        lead = strength[home] - strength[away] + self.home
        rates = self.goals * np.exp(lead), self.goals * np.exp(-lead)
        margin = random.poisson(rates[0]) - random.poisson(rates[1])
        weeks = np.arange(len(home)) * SEASON_DAYS // len(home) // 7
        dates = pd.Series(np.datetime64(league.first_day(season)) + (30 + 7 * weeks) * DAY)
        return pd.DataFrame(
            {
                "game_id": [f"{season}-{number:04}" for number in range(len(home))],
                "league": league.name,
                "game_date": dates,
                "stage": "regular",
                "home": home,
                "away": away,
                "is_neutral": False,
                "counts_from": dates + DAY,
                "home_result": (1 + np.sign(margin)) / 2,
                "home_margin": (np.sign(margin) if self.is_result_only else margin) * self.points_per_goal,
                "true_home": skellam.sf(0, *rates),
                "true_draw": skellam.pmf(0, *rates),
            }
        )


GAMES = {
    "football": Game(),
    "football, no home advantage": Game(home=0.0),
    "football, results only": Game(is_result_only=True),
    "rugby": Game(teams=12, goals=5.0, spread=0.18, home=0.08, points_per_goal=5.0),
    "equals": Game(teams=12, spread=0.03),
    "mismatches": Game(teams=10, goals=3.0, spread=0.45),
}
