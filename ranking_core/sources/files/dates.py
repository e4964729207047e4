"""Dates as people and spreadsheets write them. The order of day and month is never guessed."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta

from ranking_core.errors import InputError
from ranking_core.sources.files.cells import AmbiguousError
from ranking_core.sources.months import month_number

LAST_YEAR = 2999
SERIAL_ZERO = date(1899, 12, 30)

# A time of day is dropped. With a zone it is only allowed at midnight: it may lie on another local date.
_TIME = (
    r"(?:[T ](?:00:00(?::00(?:\.0+)?)? ?(?:Z|UTC|[+-][\d:]+)|\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?))?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>\d\d?)", r"(?P<year>\d{4}|\d\d)"
_MONTH_NAME = r"(?P<month>[a-z]{3,9})\.?"


def _spelling(pattern: str) -> re.Pattern[str]:
    return re.compile(_WEEKDAY + pattern + _TIME, re.IGNORECASE | re.ASCII)


_CERTAIN = (
    _spelling(rf"(?P<year>\d{{4}})[-/.]{_MONTH}[-/.]{_DAY}"),
    _spelling(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"),
    _spelling(rf"{_DAY}\. ?{_MONTH}\. ?{_YEAR}"),
    _spelling(rf"{_DAY}[ -]{_MONTH_NAME},?[ -]{_YEAR}"),
    _spelling(rf"{_MONTH_NAME} {_DAY},? {_YEAR}"),
)
# With dashes the year must be in full, or `24-01-02` would have a third reading.
_EITHER_ORDER = _spelling(rf"(?P<day>\d\d?)[/-]{_MONTH}(?:/|-(?=\d{{4}})){_YEAR}")


def date_reader(texts: Iterable[str], first_year: int) -> Callable[[str], date]:
    """Reads the dates of a file that holds `texts`, none of which is earlier than `first_year`."""
    is_month_first = _is_month_first(texts)

    def read(text: str) -> date:
        if serial := re.fullmatch(r"([1-6]\d{4})([.,]\d+)?", text):
            return SERIAL_ZERO + timedelta(days=int(serial[1]))
        found = next(
            filter(None, (spelling.fullmatch(text) for spelling in (*_CERTAIN, _EITHER_ORDER))), None
        )
        if not found:
            raise InputError(f"{text!r} is not a date; write it as 2024-01-31")
        day, month = found["day"], found["month"]
        if is_month_first and found.re is _EITHER_ORDER:
            day, month = month, day
        try:
            year = _year(found["year"], first_year)
            return date(year, int(month) if month.isdigit() else month_number(month), int(day))
        except ValueError as error:
            raise InputError(f"{text!r} is not a date: {error}") from None

    return read


def _is_month_first(texts: Iterable[str]) -> bool:
    found = filter(None, map(_EITHER_ORDER.fullmatch, texts))
    pairs = {match.string: (int(match["day"]), int(match["month"])) for match in found}
    day_first = [text for text, (first, second) in pairs.items() if second <= 12 < first]
    month_first = [text for text, (first, second) in pairs.items() if first <= 12 < second]
    either = [text for text, (first, second) in pairs.items() if first != second and max(first, second) <= 12]
    if day_first and month_first:
        raise AmbiguousError(
            month_first[0], f"has the month first and {day_first[0]!r} the day; write dates as 2024-01-31"
        )
    if either and not (day_first or month_first):
        raise AmbiguousError(either[0], "may have the day or the month first; write dates as 2024-01-31")
    return bool(month_first)


def _year(digits: str, first_year: int) -> int:
    if len(digits) == 2:
        year = first_year + (int(digits) - first_year) % 100
        if year + 100 <= date.today().year:  # noqa: DTZ011 - any zone's year will do
            raise ValueError(f"the year may be {year} or {year + 100}")
        return year
    if not first_year <= int(digits) <= LAST_YEAR:
        raise ValueError(f"the year must be from {first_year} to {LAST_YEAR}")
    return int(digits)
