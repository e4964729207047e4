"""Rows of `series_odds`, read from each team's side, as a terminal and the page show them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple


class Side(NamedTuple):
    round: int
    team: str
    opponent: str
    wins_so_far: int
    losses_so_far: int
    by_games: dict[int, float]
    """The chance of winning the series in each number of games."""

    @property
    def probability(self) -> float:
        return sum(self.by_games.values())


def sides_of(rows: Iterable[Mapping[Any, Any]]) -> Iterator[Side]:
    """Two for each series, the one with home court first."""
    series: dict[tuple[str, str], list[Mapping[Any, Any]]] = {}
    for row in rows:
        series.setdefault((row["team"], row["opponent"]), []).append(row)
    for endings in series.values():
        first = endings[0]
        for own, other in (("team", "opponent"), ("opponent", "team")):
            won = [row for row in endings if row[f"{own}_wins"] > row[f"{other}_wins"]]
            by_games = {row["team_wins"] + row["opponent_wins"]: row["probability"] for row in won}
            score = first[f"{own}_wins_so_far"], first[f"{other}_wins_so_far"]
            yield Side(first["round"], first[own], first[other], *score, by_games)
