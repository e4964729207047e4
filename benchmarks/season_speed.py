"""Times whole seasons against NumPy's draw of one float32 normal per game, and measures peak memory.

Run as `python -m benchmarks.season_speed`. It needs no data.
"""

import time
import tracemalloc
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd
import typer

from ranking_core.leagues import shipped
from ranking_core.simulation.odds import simulate
from ranking_core.simulation.situation import situation_on
from ranking_core.simulation.strengths import Strengths

SEASONS = 10_000
OPENING_NIGHT = date(2022, 10, 18)
FORMAT = shipped()["nba"].season_format(2023)


def made_up_schedule() -> pd.DataFrame:
    """82 games a team in 168 days: everyone at home and away, and twice more with 12 conference rivals."""
    pairs = [(home, away, 0) for home, away in permutations(FORMAT.teams, 2)]
    by_division = sorted(FORMAT.teams, key=lambda team: FORMAT.teams[team].division)
    for conference in sorted(set(FORMAT.groups.values())):
        rivals = enumerate(team for team in by_division if FORMAT.groups[team] == conference)
        pairs += [(a, b, 2) for (i, a), (j, b) in permutations(rivals, 2) if abs(i - j) not in (7, 8)]
    games = pd.DataFrame(pairs, columns=["home_team", "away_team", "quarter"])
    quarter = games.pop("quarter") + (games["home_team"] < games["away_team"])
    days = 42 * quarter + np.random.default_rng(0).integers(42, size=len(games))
    return games.assign(
        game_date=pd.Timestamp(OPENING_NIGHT) + pd.to_timedelta(days, unit="D"),
        stage="regular",
        status="scheduled",
        is_neutral=False,
        home_score=np.nan,
        away_score=np.nan,
    )


def made_up_strengths(spread: float, teams: int = len(FORMAT.teams)) -> Strengths:
    rating = np.random.default_rng(0).normal(0, spread, teams)
    everyone = np.ones(len(rating))
    return Strengths(rating[None], 2 * everyone, 2.5 * everyone, 3 * everyone, game_sd=12.5)


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main(repeats: int = 9, most_seasons: int = 1_000_000) -> None:
    games = made_up_schedule()
    draw = partial(np.random.default_rng(0).standard_normal, (SEASONS, len(games)), np.float32)

    def play(strengths: Strengths, seasons: int) -> None:
        simulate(situation_on(OPENING_NIGHT, FORMAT, games), strengths, seasons)

    print(f"{SEASONS:,} seasons of {len(games):,} games; median CPU time of {repeats} alternating runs")
    for name, spread in (("a usual league", 4.5), ("equal teams (the most ties)", 0)):
        work = partial(play, made_up_strengths(spread), SEASONS)
        drawn, played = np.median([(cpu_seconds(draw), cpu_seconds(work)) for _ in range(repeats)], axis=0)
        print(f"{name}: {played:.3f} s; the normals: {drawn:.3f} s; ratio {played / drawn:.2f} (target: 5)")

    for seasons in (SEASONS, most_seasons):
        tracemalloc.start()
        play(made_up_strengths(4.5), seasons)
        print(f"{seasons:,} seasons: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB allocated at the peak")
        tracemalloc.stop()


if __name__ == "__main__":
    typer.run(main)
