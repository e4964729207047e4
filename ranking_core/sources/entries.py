"""Reads a page entry by entry, so that one odd entry never costs the others."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues.records import Reject

SHAPE_ERRORS = (AttributeError, LookupError, TypeError, ValueError, OverflowError)
"""What a parser raises where a field is missing or holds something else."""


def as_json(entry: Any) -> str:
    return json.dumps(entry, default=str)


def read_entries[Entry, Value](
    entries: Iterable[Entry],
    read: Callable[[Entry], Value | None],
    describe: Callable[[Entry], str] = as_json,
) -> tuple[list[Value], list[Reject]]:
    """What `read` makes of each entry, and those that it cannot read. It gives None for one of no use."""
    values, rejects, total = [], [], 0
    for entry in entries:
        total += 1
        try:
            if (value := read(entry)) is not None:
                values.append(value)
        except (InputError, SourceError) as error:
            rejects.append(Reject(str(error), describe(entry)))
        except SHAPE_ERRORS as error:
            rejects.append(
                Reject(f"an entry has a shape that we do not know ({error!r:.200})", describe(entry))
            )
    refuse_if_too_odd(rejects, total)
    return values, rejects


def refuse_if_too_odd(rejects: list[Reject], total: int) -> None:
    """If most entries are odd, or over two that make over a quarter, it is the page that has changed."""
    if len(rejects) > min(total / 2, max(2, total / 4)):
        raise SourceError(f"{len(rejects)} of {total} entries cannot be read: {rejects[0].reason}")
