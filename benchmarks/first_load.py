"""What a first load costs, and how well `power` forecasts on it, on the reference data's replay.

Run as `python -m benchmarks.first_load [DATA]`. It works in homes of its own, and calls no live source.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import pandas as pd
import typer

from benchmarks.imported import DATA, imported
from benchmarks.replay import replay_on
from ranking_core.jobs.context import Context, open_context
from ranking_core.jobs.evaluate.backtest import backtest
from ranking_core.jobs.graph import pipelines_of
from ranking_core.jobs.ingest.import_files import import_files
from ranking_core.jobs.night import run_step
from ranking_core.leagues import League, default_leagues, shipped
from ranking_core.leagues.records import UNDATED_TOPICS
from ranking_core.store.frames import read_frame

NBA = shipped()["nba"]
START = date(2022, 12, 15)
SEASONS = range(2020, 2025)
PAUSE_SECONDS = {"stats.cricinfo.com": 15}
"""As its robots.txt asks. With the other hosts it is 1."""
LINES = "select game_date as date, home_team, away_team, home_spread, total, home_moneyline, away_moneyline"


@contextmanager
def new_install(
    data: Path, day: date, leagues: Sequence[League], skipping: Collection[str] = ()
) -> Iterator[tuple[Context, dict[str, int]]]:
    """Scraped on that morning, with the calls that it took by host."""
    with (
        replay_on(day, data) as replay,
        imported([]) as empty,
        open_context(empty.replace(mirror=replay.url, today=day)) as context,
    ):
        for pipeline in pipelines_of(leagues):
            for step in pipeline.steps:
                if step.job == "scrape" and set(step.topics).isdisjoint(skipping):
                    run_step(context, step, pipeline.leagues)
        yield context, replay.calls()


def cost(data: Path) -> pd.DataFrame:
    with new_install(data, START, default_leagues()) as (_, calls):
        minutes = {host: count * PAUSE_SECONDS.get(host, 1) / 60 for host, count in calls.items()}
    return pd.DataFrame({"calls": calls, "paced minutes": minutes})


def accuracy(data: Path, season: int) -> dict[str, float]:
    """An install that began in the summer before a season holds this much by its end."""
    history = [data / "nba" / "team_box", data / "nba" / "player_box"]
    every_price = [data / "nba" / "closing_lines.csv.gz", data / "nba" / "futures.csv"]
    with (
        new_install(data, NBA.last_day(season), [NBA], skipping=UNDATED_TOPICS) as (new, _),
        imported(history) as settings,
        open_context(settings) as old,
        TemporaryDirectory() as folder,
    ):
        read_frame(new.database, f"{LINES} from rankings.lines").to_csv(f"{folder}/lines.csv", index=False)
        import_files(old, [Path(folder)])
        scores = _scores(season, "its own lines", new, old)
        for context in (new, old):
            import_files(context, every_price)
        return scores | _scores(season, "every price", new, old)


def _scores(season: int, odds: str, new: Context, old: Context) -> dict[str, float]:
    span = NBA.first_day(season), NBA.last_day(season)
    own, whole = (backtest(context, NBA, *span, ["power"]).rows()[0] for context in (new, old))
    if own["games"] != whole["games"]:
        raise ValueError(f"The new install has {own['games']} of the {whole['games']} games.")
    return {"games": own["games"], f"new, {odds}": own["log_loss"], f"all history, {odds}": whole["log_loss"]}


def main(data: Annotated[Path, typer.Argument()] = DATA) -> None:
    print(f"A first load on {START}", cost(data).to_string(float_format="{:.1f}".format), "", sep="\n")
    table = pd.DataFrame({NBA.season_name(season): accuracy(data, season) for season in SEASONS}).T
    games = table.pop("games")
    table.loc["all"] = table.mul(games, axis="index").sum() / games.sum()
    print("Log loss of power", table.to_string(float_format="{:.4f}".format), sep="\n")


if __name__ == "__main__":
    typer.run(main)
