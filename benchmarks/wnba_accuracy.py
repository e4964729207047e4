"""Scores the WNBA's `power` beside the closing line and FiveThirtyEight, under the shipped fits.

Run as `python -m benchmarks.wnba_accuracy [DATA]`. The files are imported, rated and backtested as the
commands would do it. Every idea and constant was chosen on seasons up to 2020.
"""

from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer
from threadpoolctl import threadpool_limits

from benchmarks.imported import DATA, imported
from benchmarks.power_accuracy import no_lines, no_players
from ranking_core.errors import InputError
from ranking_core.jobs.context import Context, open_context
from ranking_core.jobs.evaluate.backtest import backtest
from ranking_core.jobs.ingest.import_files import ImportOptions, import_files
from ranking_core.jobs.publish.raters import Rater, raters_for
from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import Evidence
from ranking_core.methods.core.accuracy import calibration_slope
from ranking_core.methods.core.walk import walk_seasons
from ranking_core.store.facts.evidence import read_evidence, stored_seasons
from ranking_core.store.results.scorecard import read_scored_forecasts

WNBA = shipped()["wnba"]
FOLDER = DATA.parent / "extra/wnba"
SCORED = (2021, 2022)
REFERENCES = ["market", "fivethirtyeight"]
COLUMNS = [
    "games", "log_loss", "log_loss_difference_low", "log_loss_difference_high", "accuracy", "margin_rmse",
    "calibration_slope",
]  # fmt: skip


def published(context: Context, first: int, last: int, others: list[str]) -> pd.DataFrame:
    """By forecaster, on the games of some seasons that all of them have. Differences are from `power`."""
    comparison = backtest(context, WNBA, WNBA.first_day(first), WNBA.last_day(last), ["power", *others])
    return comparison.table.set_index("method")[COLUMNS]


def on_fewer_inputs(context: Context) -> pd.DataFrame:
    """`power` on the games that the `REFERENCES` share. Nothing is fitted again."""
    database, [power] = context.database, raters_for(context, WNBA, ["power"])
    seasons = [read_evidence(database, WNBA, n) for n in stored_seasons(database, WNBA) if n <= SCORED[-1]]
    stored = read_scored_forecasts(database, WNBA, WNBA.first_day(SCORED[0]), WNBA.last_day(SCORED[-1]))
    game_ids = set.intersection(*(set(stored["game_id"][stored["method"] == name]) for name in REFERENCES))

    def new_install(year: int) -> pd.DataFrame:
        held = [season for season in seasons if 0 <= year - season.season <= context.settings.past_seasons]
        scraped = [season if season.season >= year - 1 else no_lines(season) for season in held]
        return _forecasts(power, scraped).query(f"season == {year}")

    cases = {
        "everything": _forecasts(power, seasons),
        "a new install, on what it scrapes": pd.concat(map(new_install, SCORED)),
        "no lines": _forecasts(power, [no_lines(season) for season in seasons]),
        "no lines or players": _forecasts(power, [no_lines(no_players(season)) for season in seasons]),
    }
    scores = {name: _scores(games[games["game_id"].isin(game_ids)]) for name, games in cases.items()}
    return pd.DataFrame.from_dict(scores, orient="index")


def _forecasts(rater: Rater, seasons: list[Evidence]) -> pd.DataFrame:
    walk = walk_seasons(lambda season, days, _, state: next(rater.rate(season, days, state))[1], seasons, {})
    return pd.concat(
        games[["game_id"]].assign(
            season=season.season,
            probability=ratings.forecast(fixtures).home_win_probability,
            has_home_won=games["home_result"] == 1,
        )
        for season, (games, fixtures, ratings) in zip(seasons, walk, strict=True)
    )


def _scores(games: pd.DataFrame) -> dict[str, float]:
    winner = games["probability"].where(games["has_home_won"], 1 - games["probability"])
    loss = float(-np.log(winner).mean())
    return {"games": len(games), "log_loss": loss, "calibration_slope": calibration_slope(games)}


def _show(title: str, table: pd.DataFrame) -> None:
    table = table.rename(columns=lambda name: name.removeprefix("log_loss_"))
    print(title, table.to_string(float_format="{:.4f}".format, na_rep="", index_names=False), "", sep="\n")


def report(data: Path) -> None:
    with imported([]) as settings, open_context(settings.replace(league_entries=(WNBA.name,))) as context:
        import_files(context, [data], ImportOptions(WNBA))
        methods = list(WNBA.methods)
        _show("2011 to 2020, on which the constants were chosen", published(context, 2011, 2020, methods))
        _show("2021 and 2022, games with a line", published(context, *SCORED, [*methods, *REFERENCES]))
        _show("2021 and 2022, all games", published(context, *SCORED, [*methods, "fivethirtyeight"]))
        _show("2023, games with a line", published(context, 2023, 2023, [*methods, "market"]))
        _show("2023, all games", published(context, 2023, 2023, methods))
        _show("`power` on fewer inputs: 2021 and 2022, games with a line", on_fewer_inputs(context))


def main(data: Annotated[Path, typer.Argument(exists=True, file_okay=False)] = FOLDER) -> None:
    try:
        with threadpool_limits(1):
            report(data)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


if __name__ == "__main__":
    typer.run(main)
