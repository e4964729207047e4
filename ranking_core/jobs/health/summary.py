"""Puts a long list of problems into a few sentences."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

SHOWN_OF_A_KIND = 3


def sentences(problems: Iterable[Any], with_remedy: bool = True) -> list[str]:
    """`problems` are rows of `rankings.problems`, in order of league and kind."""
    lines = []
    for (league, kind), rows in groupby(problems, lambda problem: (problem.league, problem.kind)):
        alike = list(rows)
        shown = alike if alike[0].source else alike[:SHOWN_OF_A_KIND]
        lines += [
            f"{league}: " * bool(p.source or p.game_id) + p.description.rstrip(".") + "." for p in shown
        ]
        if more := len(alike) - len(shown):
            lines.append(f"{league}: {more:,} more of the kind {kind} are in rankings.problems.")
        if with_remedy:
            lines[-1] += f" {alike[0].remedy}"
    return lines
