"""Scores the series odds of past playoffs, at each score through which a series passed.

Run as `python -m benchmarks.series_accuracy [DATA] [--league L]`.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pandas as pd
import typer
from scipy.stats import binom

from benchmarks.imported import DATA, imported
from benchmarks.past_seasons import Morning, chosen_mornings
from benchmarks.season_accuracy import simulated_formats
from ranking_core.jobs.context import open_context
from ranking_core.jobs.ingest.import_files import ImportOptions, import_files
from ranking_core.leagues import shipped
from ranking_core.series_sides import sides_of
from ranking_core.simulation.odds import forecast
from ranking_core.simulation.postseason.tables import series_table
from ranking_core.simulation.simulation import World

BINS = (0.5, 0.6, 0.7, 0.8, 0.9, 1)


def game_days(games: pd.DataFrame, _futures: pd.DataFrame) -> list[tuple[date, float | None]]:
    return [(day, None) for day in sorted(set(games.loc[games["stage"] == "playoff", "game_date"].dt.date))]


def scored(morning: Morning, seasons: int) -> Iterator[dict[str | int, Any]]:
    """A row for each series that has a game that day, from the side of its favourite."""
    situation, codes = morning.situation, list(morning.situation.season_format.teams)
    pairings = forecast(World(replace(situation, coming=[]), morning.strengths), seasons).pairings
    assert pairings is not None
    today = {
        codes[team] for game in situation.coming if not game.days_ahead for team in (game.home, game.away)
    }
    sides = list(sides_of(series_table(situation, pairings).to_dict("records")))
    for pair in zip(sides[::2], sides[1::2], strict=True):
        side = max(pair, key=lambda side: side.probability)
        team, opponent = codes.index(side.team), codes.index(side.opponent)
        won, lost = morning.end.playoffs.wins_over[[team, opponent], [opponent, team]].tolist()
        longest = len(situation.layout.rules.series[side.round - 1])
        played, needed = side.wins_so_far + side.losses_so_far, longest // 2 + 1
        if side.team in today and max(won, lost) == needed:
            yield {
                "season": morning.season,
                "played": played,
                "said": side.probability,
                "by coins": binom.sf(needed - side.wins_so_far - 1, longest - played, 0.5),
                "won": won > lost,
                "length": won + lost,
                **{n: sum(each.by_games.get(n, 0) for each in pair) for n in range(needed, longest + 1)},
            }


def report(odds: pd.DataFrame) -> None:
    opening = odds[odds["played"] == 0]
    for title, rows in (("Before game 1", opening), ("Before every game", odds)):
        losses = {
            name: -np.log(rows[name].where(rows["won"], 1 - rows[name])).mean()
            for name in ("said", "by coins")
        }
        print(f"{title}, {len(rows)}: log loss {losses['said']:.3f}, by coins {losses['by coins']:.3f}")
        bands = rows.groupby(pd.cut(rows["said"], BINS, include_lowest=True))
        print(bands.agg(n=("won", "size"), said=("said", "mean"), won=("won", "mean")).round(3).to_string())
        print(f"All: said {rows['said'].mean():.3f}, won {rows['won'].mean():.3f}\n")
    for games in sorted(name for name in odds.columns if isinstance(name, int)):
        print(f"Ending in {games}: said {opening[games].sum():.1f}, real {sum(opening['length'] == games)}")


def main(
    data: Annotated[Path, typer.Argument(exists=True)] = DATA / "nba",
    seasons: Annotated[int, typer.Option(help="Simulated on each morning.")] = 4_000,
    league: Annotated[str, typer.Option(help="A shipped league.")] = "nba",
) -> None:
    chosen = shipped()[league]
    with imported([]) as empty, open_context(empty.replace(league_entries=(league,))) as context:
        import_files(context, [data], ImportOptions(chosen))
        past = chosen_mornings(context, chosen, simulated_formats(chosen), game_days)
        report(pd.DataFrame([row for morning in past for row in scored(morning, seasons)]))


if __name__ == "__main__":
    typer.run(main)
