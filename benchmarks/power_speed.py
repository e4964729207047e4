"""Times the NBA's `power` for every day of a season, beside kickscore.

Run as `python -m benchmarks.power_speed [DATA]`, with the dependency group `peers`. `power` reads all of its
inputs and forecasts every game. kickscore reads who won, and resumes each day from the last day's solution.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import kickscore
import numpy as np
import typer
from threadpoolctl import threadpool_limits

from benchmarks.imported import DATA, imported
from ranking_core.errors import InputError
from ranking_core.jobs.context import open_context
from ranking_core.jobs.publish.raters import raters_for, states_at
from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import Days, Evidence, Floats, as_days
from ranking_core.methods.core.method import result_days
from ranking_core.methods.core.walk import fixtures_of
from ranking_core.store.facts.evidence import read_evidence

NBA = shipped()["nba"]
SEASON = 2019
REPEATS = 3
DAYS_A_YEAR = 365.25


def kickscore_ratings(evidence: Evidence, days: Days) -> Floats:
    """Each team has a lasting strength, plus one that moves over months."""
    model = kickscore.BinaryModel()
    for team in evidence.teams:
        kernel = kickscore.kernel.Constant(var=0.05) + kickscore.kernel.Matern32(var=0.1, lscale=1.0)
        model.add_item(team, kernel=kernel)
    years = (days - days[0]).astype(float) / DAYS_A_YEAR
    games = evidence.played[["home", "away", "home_result"]].to_numpy(int)
    new_games = np.split(games, np.searchsorted(result_days(evidence), days, side="right"))
    ratings = []
    for year, todays in zip(years, new_games, strict=False):
        for home, away, has_home_won in todays:
            winner, loser = (home, away) if has_home_won else (away, home)
            model.observe([evidence.teams[winner]], [evidence.teams[loser]], t=year)
        model.fit()
        ratings.append([item.predict(np.array([year]))[0][0] for item in model.item.values()])
    return np.array(ratings)


def _cpu_milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def main(
    data: Annotated[Path, typer.Argument()] = DATA,
    days: Annotated[int, typer.Option(min=1, help="Stop after so many days of games.")] = 366,
) -> None:
    try:
        with imported([data / "nba"]) as settings, open_context(settings) as context:
            [power] = raters_for(context, NBA, ["power"])
            state = states_at(context.database, NBA, [power], SEASON)["power"]
            season = read_evidence(context.database, NBA, SEASON)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    dates = np.unique(result_days(season))[:days]
    season = season.as_of(dates[-1].item())

    def ours() -> None:
        evidence = replace(season)  # A copy has nothing cached.
        rated = np.union1d(dates, as_days(evidence.played["game_date"]))
        [(_, ratings)] = power.rate(evidence, rated, state)
        ratings.forecast(fixtures_of(evidence.played, rated))

    with threadpool_limits(1):
        kickscore_ratings(season, dates[:2])  # Numba compiles on the first call.
        works = (ours, lambda: kickscore_ratings(season, dates))
        mine, theirs = np.median([list(map(_cpu_milliseconds, works)) for _ in range(REPEATS)], axis=0)
    print(f"{len(season.played):,} games, {len(dates)} days; median CPU time of {REPEATS} alternating runs")
    print(f"power {mine:.0f} ms; kickscore {theirs:.0f} ms, {theirs / mine:.1f} times ours")


if __name__ == "__main__":
    typer.run(main)
