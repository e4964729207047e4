"""Fits the constants of `Dynamics` to the win totals of the NBA's seasons up to 2018-19, and prints them.

Run as `python -m benchmarks.season_tuning [DATA]`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from msgspec import structs
from scipy.optimize import minimize

from benchmarks.imported import DATA, imported
from benchmarks.past_seasons import Morning, mornings
from ranking_core.jobs.context import open_context
from ranking_core.leagues import shipped
from ranking_core.leagues.rules import SeasonFormat
from ranking_core.simulation.arrays import Floats
from ranking_core.simulation.odds import simulate
from ranking_core.simulation.strengths import Dynamics

NBA = shipped()["nba"]
TUNING_SEASONS = range(2009, 2020)
"""From the first whose `power` was fitted with closing lines."""
SHARES = (0, 0.15, 0.4, 0.7)
# Where the search starts, and the size of its steps.
CONSTANTS = {
    "least_sd": (2.2, 0.4),
    "drift_sd": (0.15, 0.06),
    "kept_per_100_days": (0.9, 0.1),
}


def format_of(season: int) -> SeasonFormat:
    """Earlier seasons are played under 2015-16's rules, which change no win total and few pairings."""
    usual, games = NBA.season_format(2016), NBA.season_format(season).rules.games_per_team
    return replace(usual, rules=structs.replace(usual.rules, games_per_team=games))


def wins_loss(past: Sequence[Morning], dynamics: Dynamics, seasons: int) -> float:
    """The log score of a normal with the simulated mean and variance, which few seasons estimate well."""
    losses = []
    for seed, morning in enumerate(past):
        shares = simulate(morning.situation, morning.strengths, seasons, dynamics, seed).wins
        totals = np.arange(shares.shape[1])
        mean = shares @ totals
        variance = shares @ totals**2 - mean**2
        losses.append((morning.wins - mean) ** 2 / variance + np.log(variance))
    return float(np.mean(losses) / 2)


def tune(past: Sequence[Morning], seasons: int) -> Dynamics:
    def dynamics_at(steps: Iterable[float]) -> Dynamics:
        starts = zip(CONSTANTS.items(), steps, strict=True)
        return Dynamics(**{name: start + step * size for (name, (start, size)), step in starts})

    def loss(steps: Floats) -> float:
        return wins_loss(past, dynamics_at(steps), seasons)

    start, bounds = np.zeros(len(CONSTANTS)), [(-2.0, 3.0)] * len(CONSTANTS)
    best = minimize(loss, start, method="COBYQA", bounds=bounds, tol=0.1, options={"maxfev": 30})
    return dynamics_at(best.x)


def main(
    data: Annotated[Path, typer.Argument(exists=True)] = DATA,
    seasons: Annotated[int, typer.Option(help="Simulated on each morning, for each trial.")] = 500,
) -> None:
    with imported([data]) as settings, open_context(settings) as context:
        found = mornings(context, NBA, {season: format_of(season) for season in TUNING_SEASONS}, SHARES)
        past = [morning for morning in found if morning.share_played is not None]
    for name, value in asdict(tune(past, seasons)).items():
        print(f"{name} = {value:.2f}")


if __name__ == "__main__":
    typer.run(main)
