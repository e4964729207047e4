"""The option `--column THEIRS=OURS`."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from ranking_core.errors import InputError
from ranking_core.sources.files.tabular.layout import IGNORE, Layout
from ranking_core.sources.files.tabular.synonyms import heading_key


def checked_columns(pairs: Iterable[tuple[str, str]], layouts: Sequence[Layout]) -> dict[str, str]:
    """Our name for each of their headings, as we spell it."""
    known = {heading_key(name): name for layout in layouts[::-1] for name in (*layout.columns, IGNORE)}
    columns: dict[str, str] = {}
    for theirs, text in pairs:
        if not (ours := known.get(heading_key(text))):
            nearest = known[get_close_matches(heading_key(text), known, n=1, cutoff=0)[0]]
            raise InputError(
                f"--column {theirs}={text}: no format has a column {text!r}; the nearest is {nearest}"
            )
        if ours != IGNORE and ours in columns.values():
            raise InputError(f"--column gives two headings for {ours}")
        if theirs in columns:
            raise InputError(
                f"--column names {theirs!r} twice; name columns of one heading by their positions"
            )
        columns[theirs] = ours
    return columns


def places_of(headings: Sequence[str], columns: Mapping[str, str]) -> dict[int, str] | None:
    """Our names by position. None if a heading is not there. A number that is no heading counts from 1."""
    renamed: dict[int, str] = {}
    for theirs, ours in columns.items():
        places = [place for place, heading in enumerate(headings) if heading.strip() == theirs]
        places = places or [
            place for place, it in enumerate(headings) if heading_key(it) == heading_key(theirs)
        ]
        if len(places) > 1 and ours != IGNORE:
            raise InputError(
                f"--column names {theirs!r}, which heads columns {' and '.join(str(n + 1) for n in places)}; "
                f"choose by position, as with --column {places[0] + 1}={ours}"
            )
        if not places and theirs.isdecimal() and 0 < int(theirs) <= len(headings):
            places = [int(theirs) - 1]
        if not places:
            return None
        renamed |= dict.fromkeys(places, ours)
    return renamed
