"""A statistics site's game ids, such as 0022300061.

Two digits give the league, one the stage, two the year in which the season began, and five the game.
"""

from ranking_core.errors import InputError
from ranking_core.leagues.records import Stage
from ranking_core.sources.files.tabular import cells

KIND = "kind of game"
"""A derived column, with `kind_of` each id."""
# Preseason (1) and All-Star (3) games have no stage.
STAGES: dict[int, Stage | None] = {1: None, 2: "regular", 3: None, 4: "playoff", 5: "play_in", 6: "cup_final"}


def kind_of(text: str) -> str:
    """The digits of the league and the stage."""
    return f"{cells.identifier(text) // 10**7:03}"


def stage_by_kind(kind: str) -> Stage | None:
    if int(kind[-1]) not in STAGES:
        raise InputError("it is not a game id such as 0022300061")
    return STAGES[int(kind[-1])]


def stage_by_id(text: str) -> Stage | None:
    return stage_by_kind(kind_of(text))


def is_of_year(number: int, year: int) -> bool:
    """Whether it is such an id, of the site's first league and of a season that reaches into `year`."""
    return number // 10**7 in STAGES and (year - number // 10**5) % 100 <= 1 and number % 10**5 < 10**4
