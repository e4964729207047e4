"""Checks what-ifs against real trades, and times them and a season's mornings of odds.

Run as `python -m benchmarks.what_if [DATA]`, on an idle machine.
"""

import time
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from benchmarks.imported import DATA, rated
from benchmarks.season_speed import cpu_seconds
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.simulate import SEASONS, Simulated, simulate, simulate_span
from ranking_core.jobs.publish.what_if import Question, what_if, worlds_of
from ranking_core.simulation.comparison import compare
from ranking_core.simulation.odds import simulate as simulate_odds

DURANT = Question(
    joining=["Kevin Durant:PHX", "T.J. Warren:PHX", "Mikal Bridges:BKN", "Cameron Johnson:BKN"],
    without=["Kevin Durant:2023-03-01"],
)
TRADE_EVE, AFTER_HIS_DEBUT = date(2023, 2, 8), [date(2023, 3, 2), date(2023, 3, 6)]
QUESTIONS = [
    (date(2023, 10, 24), Question(without=["Jokic"])),
    (date(2023, 12, 1), Question(without=["Embiid:2024-01-01"])),
    (date(2024, 1, 15), Question(wins=["LAL:2024-01-15"])),
    (date(2024, 1, 15), Question(joining=["Siakam:IND"])),
    (date(2024, 1, 15), Question(without=["Jokic"])),
    (date(2024, 3, 15), Question(without=["Tatum"])),
]
SEASON = date(2023, 10, 24), date(2024, 6, 18)
PLAIN_SEASONS = 50_000


def check_trade(context: Context) -> None:
    league = context.settings.league(None)
    print("Chance of the title: on the eve, as asked then, and after his first and third games")
    for name, question in (("the moves", DURANT._replace(without=())), ("and his return date", DURANT)):
        asked = {row["team"]: row for row in what_if(context.on(TRADE_EVE), league, question).rows}
        later = [simulate(context.on(day), league, publishes=False) for day in AFTER_HIS_DEBUT]
        for team in ("PHX", "BKN"):
            rows = [row for s in later if isinstance(s, Simulated) for row in s.rows if row["team"] == team]
            chances = [
                asked[team]["baseline_title_probability"],
                *(r["title_probability"] for r in (asked[team], *rows)),
            ]
            print(f"  {team}, given {name}: {', '.join(f'{chance:.1%}' for chance in chances)}")


def time_questions(context: Context, repeats: int = 3) -> None:
    league = context.settings.league(None)
    print(f"CPU time over that of one normal per remaining game for {PLAIN_SEASONS:,} seasons (target: 1)")
    for day, question in QUESTIONS:
        worlds = worlds_of(context.on(day), league, question)
        shape = PLAIN_SEASONS, len(worlds.baseline.situation.remaining.home)
        works: tuple[Callable[[], object], ...] = (
            partial(np.random.default_rng(0).standard_normal, shape),
            partial(compare, worlds.baseline, worlds.supposed),
            partial(what_if, context.on(day), league, question),
        )
        drawn, played, whole = np.median([list(map(cpu_seconds, works)) for _ in range(repeats)], axis=0)
        answer = what_if(context.on(day), league, question)
        print(
            f"  {day}, {answer.sentences[0]}: {answer.seasons:,} seasons, "
            f"error {100 * answer.worst_error:.2f}; "
            f"normals {drawn:.2f} s; simulation {played / drawn:.2f}; all told {whole / drawn:.2f}"
        )


def measure_error(context: Context, seeds: int = 40) -> None:
    print(f"Standard error in points over {seeds} seeds (and that of {PLAIN_SEASONS:,} plain seasons)")
    for day in (SEASON[0], date(2024, 1, 15), date(2024, 4, 1), date(2024, 4, 25)):
        situation, strengths, *_ = worlds_of(
            context.on(day), context.settings.league(None), Question()
        ).baseline
        runs = [simulate_odds(situation, strengths, SEASONS, seed=seed) for seed in range(seeds)]
        columns = {
            "playoffs": np.array([odds.rounds[:, 0] for odds in runs]),
            "later rounds": np.array([odds.rounds[:, 1:-1].ravel() for odds in runs]),
            "title": np.array([odds.rounds[:, -1] for odds in runs]),
            "seeds": np.array([odds.seed.ravel() for odds in runs]),
        }
        texts = []
        for name, values in columns.items():
            chance = values.mean(axis=0)
            ours, plain = values.var(axis=0, ddof=1), chance * (1 - chance) / PLAIN_SEASONS
            texts.append(f"{name} {100 * ours.mean() ** 0.5:.3f} ({100 * plain.mean() ** 0.5:.3f})")
        print(f"  {day}, root mean square: {', '.join(texts)}")


def time_season(context: Context) -> None:
    start = time.perf_counter()
    simulate_span(context.on(SEASON[1]), context.settings.league(None), SEASON[0])
    print(f"A season's mornings, published: {time.perf_counter() - start:.0f} s")


def main(data: Annotated[Path, typer.Argument(exists=True)] = DATA / "nba") -> None:
    with rated([data], through=SEASON[1]) as context:
        for measure in (check_trade, time_questions, time_season, measure_error):
            measure(context)


if __name__ == "__main__":
    typer.run(main)
