"""Dates as people and spreadsheets write them. The order of day and month is never guessed."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from dateutil import parser

from ranking_core.errors import InputError
from ranking_core.sources.files.tabular.cells import AmbiguousError

LAST_YEAR = 2999
SERIAL_ZERO = date(1899, 12, 30)

# The parser fills what a text lacks from a default, so a whole date is one that reads the same under two.
_DEFAULTS = datetime.combine(date(2000, 1, 1), time()), datetime.combine(date(2004, 3, 20), time())
# It also finds some order for any three numbers. These are the orders that we accept.
_YEAR_FIRST = re.compile(r"\D*\d{4}[-/.]?(?P<month>\d\d?)[-/.]?(?P<day>\d\d?)(?!\d)")
_DAY_FIRST = re.compile(r"\D*(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?\d\d")
# With dashes the year must be in full, or `24-01-02` would have a third reading.
_EITHER_ORDER = re.compile(r"\D*(?P<day>\d\d?)[/-](?P<month>\d\d?)(/\d\d|-\d{4})")


class _Years(parser.parserinfo):
    """Takes a year of two digits only if it can lie in just one century."""

    def __init__(self, first_year: int) -> None:
        super().__init__()
        self.first_year = first_year

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        if year < 100 and not century_specified:
            year = self.first_year + (year - self.first_year) % 100
            if year + 100 <= date.today().year:  # noqa: DTZ011 - any zone's year will do
                raise InputError(f"the year may be {year} or {year + 100}; write it in full")
        elif not self.first_year <= year <= LAST_YEAR:
            raise InputError(f"the year must be from {self.first_year} to {LAST_YEAR}")
        return year


def date_reader(texts: Iterable[str], first_year: int) -> Callable[[str], date]:
    """Reads the dates of a file that holds `texts`, none of which is earlier than `first_year`."""
    is_month_first, years = _is_month_first(texts), _Years(first_year)

    def read(text: str) -> date:
        if serial := re.fullmatch(r"([1-6]\d{4})([.,]\d+)?", text):
            return SERIAL_ZERO + timedelta(days=int(serial[1]))
        try:
            return _parse(text, years, is_month_first)
        except InputError as error:
            raise InputError(f"{text!r} is not a date: {error}") from None
        except (ValueError, ArithmeticError):
            raise InputError(f"{text!r} is not a date; write it as 2024-01-31") from None

    return read


def _parse(text: str, years: _Years, is_month_first: bool) -> date:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):  # Many times as fast as the parser.
        years.convertyear(int(text[:4]), century_specified=True)
        return date.fromisoformat(text)
    has_month_name = any(map(years.month, re.findall(r"[A-Za-z]+", text)))
    order = None if has_month_name else _month_and_day(text, is_month_first)
    is_day_first = not (_YEAR_FIRST.match(text) or (is_month_first and _EITHER_ORDER.match(text)))
    moment, again = (
        parser.parse(text, years, default=default, dayfirst=is_day_first, tzinfos=_any_zone)
        for default in _DEFAULTS
    )
    if moment != again:
        raise InputError("it lacks the day, the month or the year")
    if order and order != (moment.month, moment.day):
        raise InputError(f"there is no month {order[0]}")
    if moment.tzinfo and moment.time() != time():
        raise InputError("with a time zone it may lie on another day; write the local date alone")
    return moment.date()


def _month_and_day(text: str, is_month_first: bool) -> tuple[int, int]:
    found = _YEAR_FIRST.match(text) or _DAY_FIRST.match(text) or _EITHER_ORDER.match(text)
    if not found:
        raise ValueError(text)
    month, day = int(found["month"]), int(found["day"])
    return (day, month) if is_month_first and found.re is _EITHER_ORDER else (month, day)


def _any_zone(name: str | None, offset: int | None) -> tzinfo | None:
    """It matters only whether there is one."""
    return None if name is None and offset is None else UTC


def _is_month_first(texts: Iterable[str]) -> bool:
    found = filter(None, map(_EITHER_ORDER.match, texts))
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
