"""Scores past season odds against what happened, and the title odds against the bookmakers'.

Run as `python -m benchmarks.season_accuracy [DATA] [--league LEAGUE]`.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer

from benchmarks.imported import DATA, imported
from benchmarks.past_seasons import Morning, mornings
from benchmarks.season_tuning import TUNING_SEASONS
from ranking_core.jobs.context import open_context
from ranking_core.jobs.ingest.import_files import ImportOptions, import_files
from ranking_core.jobs.publish.simulate import SEASONS
from ranking_core.leagues import League, shipped
from ranking_core.leagues.rules import SeasonFormat
from ranking_core.simulation.odds import simulate
from ranking_core.simulation.situation import UnsupportedSeasonError, format_to_simulate
from ranking_core.simulation.tables import odds_table

LAST_SCORED_SEASON = 2024
MOMENTS = {0: "opening night", 0.5: "mid-season"}
LATER = "later priced dates"
CALIBRATION_BINS = (0, 0.05, 0.25, 0.5, 0.75, 0.95, 1)


def scored(morning: Morning, seasons: int) -> pd.DataFrame:
    """The odds as `rankings simulate` would publish them, with the outcomes."""
    odds = simulate(morning.situation, morning.strengths, seasons)
    table = odds_table(morning.situation.season_format, odds)
    totals = np.arange(odds.wins.shape[1])
    is_in_range = (totals >= table[["wins_low"]].to_numpy()) & (totals <= table[["wins_high"]].to_numpy())
    return table.assign(
        moment=LATER if morning.share_played is None else MOMENTS[morning.share_played],
        season=morning.season,
        wins=morning.wins,
        made_playoffs=morning.made_playoffs,
        is_champion=morning.is_champion,
        range_probability=(odds.wins * is_in_range).sum(axis=1),
        title_probability=table["title_probability"].clip(lower=0.5 / seasons),
        market=morning.market_title_probability,
    )


def _wins_and_playoffs(odds: pd.DataFrame) -> dict[str, float]:
    return {
        "teams": len(odds),
        "range should cover": odds["range_probability"].mean(),
        "range covered": odds["wins"].between(odds["wins_low"], odds["wins_high"]).mean(),
        "range width": (odds["wins_high"] - odds["wins_low"]).mean(),
        "wins RMSE": ((odds["expected_wins"] - odds["wins"]) ** 2).mean() ** 0.5,
        "playoff Brier": ((odds["playoff_probability"] - odds["made_playoffs"]) ** 2).mean(),
    }


def _titles(odds: pd.DataFrame) -> dict[str, float]:
    """A season's dates share one champion, so each season counts once."""
    champions = odds[odds["is_champion"]].dropna(subset="market")
    by_season = -champions[["title_probability", "market"]].map(np.log).groupby(champions["season"]).mean()
    return {
        "dates": len(champions),
        "log score": by_season["title_probability"].mean(),
        "bookmakers": by_season["market"].mean(),
        "standard error of the gap": (by_season["title_probability"] - by_season["market"]).sem(),
    }


def _calibration(odds: pd.DataFrame) -> pd.DataFrame:
    bins = pd.cut(odds["playoff_probability"], CALIBRATION_BINS, include_lowest=True)
    grouped = odds.assign(made=odds["made_playoffs"]).groupby(bins)
    return grouped.agg(teams=("made", "size"), said=("playoff_probability", "mean"), made=("made", "mean"))


def report(past: Sequence[Morning], seasons: int) -> None:
    odds = pd.concat([scored(morning, seasons) for morning in past], ignore_index=True)
    at = {moment: odds[odds["moment"] == moment] for moment in (*MOMENTS.values(), LATER)}
    for title, measure, moments in (
        ("Wins and playoffs", _wins_and_playoffs, MOMENTS.values()),
        ("Title (lower is better)", _titles, (MOMENTS[0], LATER) if odds["market"].notna().any() else ()),
    ):
        rows = {
            (moment, span): measure(at[moment][at[moment]["season"] >= first])
            for moment in moments
            for span, first in (("all", 0), ("after tuning", max(TUNING_SEASONS) + 1))
        }
        if rows:
            print(title, pd.DataFrame(rows).T.round(3).to_string(), sep="\n", end="\n\n")
    calibration = pd.concat({moment: _calibration(at[moment]) for moment in MOMENTS.values()}, axis=1)
    print("Calibration of playoff odds", calibration.sort_index().round(3).to_string(), sep="\n")


def simulated_formats(league: League) -> dict[int, SeasonFormat]:
    formats = {}
    for season in range(league.calendar.first_season, LAST_SCORED_SEASON + 1):
        with suppress(UnsupportedSeasonError):
            formats[season] = format_to_simulate(league, season)
    return formats


def main(
    data: Annotated[Path, typer.Argument(exists=True)] = DATA / "nba",
    seasons: Annotated[int, typer.Option(help="Simulated on each morning.")] = SEASONS,
    league: Annotated[str, typer.Option(help="A shipped league.")] = "nba",
) -> None:
    chosen = shipped()[league]
    with imported([]) as empty, open_context(empty.replace(league_entries=(league,))) as context:
        import_files(context, [data], ImportOptions(chosen))
        past = list(mornings(context, chosen, simulated_formats(chosen), MOMENTS))
    report(past, seasons)


if __name__ == "__main__":
    typer.run(main)
