"""A cricket result in Cricinfo's words, which its pages and the imported matches share."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ranking_core.errors import InputError
from ranking_core.leagues.cricket.nations import nation
from ranking_core.leagues.records import CricketResult

NO_WINNER: dict[str, CricketResult] = {
    "drawn": "draw",
    "draw": "draw",
    "tied": "tie",
    "tie": "tie",
    "no result": "no_result",
    "n/r": "no_result",
}
MARGIN = re.compile(
    r"(?P<innings>(an )?inn(ing)?s (&|and) )?(?P<runs>\d{1,3}) runs?|(?P<wickets>\d{1,2}) (wicket|wkt)s?"
)


class Margin(NamedTuple):
    result: CricketResult
    runs: int | None = None
    wickets: int | None = None


def read_margin(text: str) -> Margin | None:
    """`1 run`, `5 wickets`, `inns & 25 runs` or nothing."""
    words = text.lower().rstrip(".")
    if words in ("", "-", "awarded", "conceded"):
        return None
    found = MARGIN.fullmatch(words)
    if not found:
        raise InputError(f"{text!r} is not a margin such as '45 runs', '5 wickets' or 'inns & 25 runs'")
    if found["wickets"]:
        return Margin("wickets", wickets=int(found["wickets"]))
    return Margin("innings" if found["innings"] else "runs", runs=int(found["runs"]))


def read_result(
    winner: str, margin: Margin | None, first_team: str, second_team: str
) -> tuple[CricketResult, str | None, int | None, int | None]:
    """A match's `result`, `winner`, `margin_runs` and `margin_wickets`. A win by no margin is awarded."""
    margin = margin or Margin("awarded")
    if result := NO_WINNER.get(winner.lower().rstrip(".")):
        return result, None, margin.runs, margin.wickets
    team = winner if winner in (first_team, second_team) else nation(winner)
    if team not in (first_team, second_team):
        raise InputError(f"{winner!r} is not {first_team}, {second_team}, 'drawn', 'tied' or 'no result'")
    return margin.result, team, margin.runs, margin.wickets


def lacks_margins(results: Iterable[CricketResult]) -> bool:
    """About one match in a thousand is awarded. Several, and no other win, mean that the margins are lost."""
    counts = Counter(results)
    return counts["awarded"] >= 3 and not counts["runs"] + counts["wickets"] + counts["innings"]
