"""A format's columns, and which of a row's headings stand for them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ranking_core.sources.files.tabular.synonyms import BARE_SCORES, heading_key, keys_of

IGNORE = "ignore"
"""What `--column` calls a column that is not to be read."""


class Layout(NamedTuple):
    """The file may call each column by one of its `SYNONYMS`."""

    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ("league",)
    any_of: tuple[str, ...] = ()
    """At least one of these is required."""
    never: tuple[str, ...] = ()
    """A file with one of these is of another format."""
    remark: str = ""
    """What else to tell someone whose file lacks a column."""

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.required, *self.any_of, *self.optional)))


class Reading(NamedTuple):
    """A row of headings, taken for the header of one format."""

    layout: Layout
    positions: dict[str, int]
    is_barred: bool

    @property
    def missing(self) -> list[str]:
        lacking = [column for column in self.layout.required if column not in self.positions]
        lacks_all = self.layout.any_of and {*self.positions, *lacking}.isdisjoint(self.layout.any_of)
        return [*lacking, f"one of {', '.join(self.layout.any_of)}"] if lacks_all else lacking

    @property
    def found(self) -> int:
        """How many of the requirements it meets."""
        required, any_of = self.layout.required, self.layout.any_of
        has_another = set(required).isdisjoint(any_of) and not self.positions.keys().isdisjoint(any_of)
        return sum(column in self.positions for column in required) + has_another


def readings_of(
    headings: Sequence[str], layouts: Sequence[Layout], renamed: Mapping[int, str]
) -> list[Reading]:
    """One for each layout. `renamed` has the user's names for some of the columns, by position."""
    keys = list(map(heading_key, headings))
    stated = {heading_key(ours): place for place, ours in renamed.items()}
    written = {key: place for place, key in reversed(list(enumerate(keys))) if place not in renamed}
    readings = []
    for layout in layouts:
        positions = _positions(layout, stated, written)
        if "home_score" in layout.columns:
            positions = _scores_beside_teams(keys, positions, renamed) | positions
        is_barred = any(key in stated or key in written for column in layout.never for key in keys_of(column))
        readings.append(Reading(layout, positions, is_barred))
    return readings


def best_reading(readings: Sequence[Reading]) -> Reading | None:
    """Of the formats that the headings satisfy, the one that makes use of the most."""
    whole = [reading for reading in readings if not (reading.missing or reading.is_barred)]
    return max(whole, key=lambda reading: (len(reading.positions), reading.found), default=None)


def _positions(layout: Layout, *places_by_key: Mapping[str, int]) -> dict[str, int]:
    """A heading stands for one column at most."""
    positions: dict[str, int] = {}
    for places in filter(None, places_by_key):
        for column in layout.columns:
            for key in filter(places.__contains__, keys_of(column)):
                if places[key] not in positions.values():
                    positions.setdefault(column, places[key])
    return {column: positions[column] for column in layout.columns if column in positions}


def _scores_beside_teams(
    keys: list[str], positions: dict[str, int], renamed: Mapping[int, str]
) -> dict[str, int]:
    """As in `Visitor,PTS,Home,PTS`, whose last heading pandas saves as `PTS.1`."""
    places = {f"{side}_score": positions.get(f"{side}_team", len(keys)) + 1 for side in ("home", "away")}
    if max(places.values()) >= len(keys) or not renamed.keys().isdisjoint(places.values()):
        return {}
    first, second = (keys[place] for place in sorted(places.values()))
    return places if first in BARE_SCORES and second in (first, f"{first}1") else {}
