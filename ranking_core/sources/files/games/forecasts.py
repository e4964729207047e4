"""Outside forecasts: those of a named forecaster, and those of the models in FiveThirtyEight's Elo files."""

from pathlib import PurePath

import pandas as pd

from ranking_core.leagues.records import OutsideForecast
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames
from ranking_core.sources.files.tabular.table import Table

MODELS = {
    "elo_prob1": "fivethirtyeight_elo",
    "carmelo_prob1": "fivethirtyeight_carmelo",
    "raptor_prob1": "fivethirtyeight_raptor",
}
FORECAST_COLUMNS = ("home_win_probability", *MODELS)


def read_forecaster(table: Table) -> Column | None:
    return (
        table.read("forecaster", lambda name: name.lower().rstrip(".")) if table.has("forecaster") else None
    )


def read_probabilities(table: Table, *, is_all: bool) -> dict[str, Column]:
    """By column. `is_all` says that the rows hold nothing else, so that one without a forecast is a fault."""
    names = list(filter(table.has, FORECAST_COLUMNS))
    return {name: table.read(name, cells.probability, required=is_all and len(names) == 1) for name in names}


def forecasts_of(
    table: Table, game: dict[str, Column], forecaster: Column | None, probabilities: dict[str, Column]
) -> Frames:
    frames = []
    for name, probability in probabilities.items():
        author = MODELS.get(name) or forecaster or _named_after_file(table)
        is_given = probability.where(lambda value: value is not None)
        frame = table.frame(
            OutsideForecast, is_given, **game, forecaster=author, home_win_probability=probability
        )
        frames.append(frame[OutsideForecast])
    return {OutsideForecast: pd.concat(frames, ignore_index=True)} if frames else {}


def _named_after_file(table: Table) -> str:
    name = PurePath(table.file_name).name.partition(".")[0].lower()
    table.notes.append(f"The file has no column forecaster, so its forecasts go by its own name, {name}.")
    return name
