"""Dates as people and spreadsheets write them. The order of day and month is never guessed."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import partial

from dateutil import parser

from ranking_core.errors import InputError
from ranking_core.sources.files.tabular.cells import AmbiguousError

FIRST_YEAR, LAST_YEAR = 1800, 2999
SERIAL_ZERO = date(1899, 12, 30)

# The parser fills what a text lacks from a default, so a whole date is one that reads the same under two.
_DEFAULTS = datetime.combine(date(2000, 1, 1), time()), datetime.combine(date(2004, 3, 20), time())
# It also finds some order for any three numbers. These are the orders that we accept.
_YEAR_FIRST = re.compile(r"\D*\d{4}[-/.]?(?P<month>\d\d?)[-/.]?(?P<day>\d\d?)(?!\d)")
_DAY_FIRST = re.compile(r"\D*(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?\d\d")
# With dashes the year must be in full, or `24-01-02` would have a third reading.
_EITHER_ORDER = re.compile(r"\D*(?P<day>\d\d?)[/-](?P<month>\d\d?)(/\d\d|-\d{4})")
_NAMES = parser.parserinfo()
_SERIAL = re.compile(r"([1-6]\d{4})([.,]\d+)?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?")
_IN_FULL = re.compile(r"\d\d?/\d\d?/\d{4}")
_TIME = re.compile(r"[T,]? ?(?<!\d)\d\d?:\d\d.*")
_AFTER_MIDNIGHT = re.compile(r"(?<![\d:+-])(?!00?:00(:00(\.0+)?)?(?![\d:.])|12:00(:00)? ?[Aa])\d\d?:\d\d")


class TooEarlyError(InputError):
    """A sound date, of a year before the first that counts."""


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
            kind = TooEarlyError if FIRST_YEAR <= year < self.first_year else InputError
            raise kind(f"the year must be from {self.first_year} to {LAST_YEAR}")
        return year


def date_reader(
    texts: Iterable[str],
    first_year: int,
    zone: tzinfo | None = None,
    *,
    is_utc: bool = False,
    neighbours: Iterable[str] = (),
) -> Callable[[str], date]:
    """Reads a column that holds `texts`, as dates in `zone`, none of which is earlier than `first_year`.

    A time without a zone is local, unless `is_utc`. A column whose only time is midnight holds bare dates.
    The `neighbours`, from the file's other columns, help to settle the order of day and month.
    """
    texts = list(texts)
    is_month_first, years = _is_month_first([*texts, *neighbours]), _Years(first_year)
    has_times = any(_AFTER_MIDNIGHT.search(text) for text in texts if ":" in text)

    def read(text: str) -> date:
        if serial := _SERIAL.fullmatch(text):
            return SERIAL_ZERO + timedelta(days=int(serial[1]))
        try:
            moment = _parse(text, years, is_month_first, zone)
            if ":" not in text or not (has_times or moment.time() != time()):
                return moment.date()
            return _local_date(moment.replace(tzinfo=moment.tzinfo or (UTC if is_utc else None)), zone)
        except InputError as error:
            raise type(error)(f"{text!r} is not a date: {error}") from None
        except ValueError, ArithmeticError:
            raise InputError(f"{text!r} is not a date; write it as 2024-01-31") from None

    return read


def is_bare_time(text: str) -> bool:
    return bool(re.fullmatch(r"\d\d?:\d\d(:\d\d)?[ A-Za-z.()]*", text))


def time_of_day(text: str, zone: tzinfo) -> time:
    """In `zone`, of a cell that has a date, a time or both. A bare date's is midnight."""
    if serial := _SERIAL.fullmatch(text):
        share = float((serial[2] or "0").replace(",", "."))
        return (_DEFAULTS[0] + timedelta(seconds=round(share * 86_400))).time()
    if ":" not in text:
        return time()
    try:
        moment = parser.parse(text, default=_DEFAULTS[0], tzinfos=partial(_zone_named, zone))
        return (moment.astimezone(zone) if moment.tzinfo else moment).time()
    except ValueError, ArithmeticError:
        raise InputError(f"{text!r} is not a time; write it as 2024-01-31 17:30") from None


def moment(text: str, read_date: Callable[[str], date], zone: tzinfo, unstated: tzinfo) -> datetime:
    """In UTC. `read_date` gives the date as written, and a time that names no zone is in `unstated`."""
    if _SERIAL.fullmatch(text) or ":" not in text:
        return datetime.combine(read_date(text), time_of_day(text, zone), unstated).astimezone(UTC)
    try:
        parsed = parser.parse(text, default=_DEFAULTS[0], tzinfos=partial(_zone_named, zone))
    except ValueError, ArithmeticError:
        raise InputError(f"{text!r} is not a time; write it as 2024-01-31 17:30") from None
    day = read_date(_TIME.sub("", text))
    return datetime.combine(day, parsed.time(), parsed.tzinfo or unstated).astimezone(UTC)


def looks_like_date(text: str) -> bool:
    """In whichever order, and of whichever league."""
    if re.fullmatch(r"[3-4]\d{4}|(19|20)\d\d[01]\d[0-3]\d", text) or re.search(r"\d([-/.])\d\d?\1\d", text):
        return True
    has_month_name = any(map(_NAMES.month, re.findall(r"[A-Za-z]+", text)))
    return has_month_name and len(re.findall(r"\d+", text)) >= 2


def _local_date(moment: datetime, zone: tzinfo | None) -> date:
    if moment.tzinfo and not zone:
        raise InputError("with a time zone it may lie on another day; write the local date alone")
    return (moment.astimezone(zone) if moment.tzinfo else moment).date()


def _parse(text: str, years: _Years, is_month_first: bool, zone: tzinfo | None) -> datetime:
    # The two usual spellings are read many times as fast without the parser.
    if _ISO.fullmatch(text):
        years.convertyear(int(text[:4]), century_specified=True)
        return datetime.fromisoformat(text)
    if _IN_FULL.fullmatch(text):
        year = years.convertyear(int(text[-4:]), century_specified=True)
        return datetime.combine(date(year, *_month_and_day(text, is_month_first)), time())
    has_month_name = any(map(years.month, re.findall(r"[A-Za-z]+", text)))
    order = None if has_month_name else _month_and_day(text, is_month_first)
    is_day_first = not (_YEAR_FIRST.match(text) or (is_month_first and _EITHER_ORDER.match(text)))
    # The parser reads `GMT-5` as POSIX does, five hours ahead.
    text = re.sub(r"\b(GMT|UTC)(?=[+-]\d)", "", text)
    moment, again = (
        parser.parse(text, years, default=default, dayfirst=is_day_first, tzinfos=partial(_zone_named, zone))
        for default in _DEFAULTS
    )
    if moment != again:
        raise InputError("it lacks the day, the month or the year")
    if order and order != (moment.month, moment.day):
        raise InputError(f"there is no month {order[0]}")
    return moment


def _month_and_day(text: str, is_month_first: bool) -> tuple[int, int]:
    found = _YEAR_FIRST.match(text) or _DAY_FIRST.match(text) or _EITHER_ORDER.match(text)
    if not found:
        raise ValueError(text)
    month, day = int(found["month"]), int(found["day"])
    return (day, month) if is_month_first and found.re is _EITHER_ORDER else (month, day)


def _zone_named(zone: tzinfo | None, name: str | None, offset: int | None) -> tzinfo | None:
    """Abbreviations are not unique, so only those of the league's own zone are known: EST, EDT and ET."""
    if offset is not None or name is None:
        return None if offset is None else timezone(timedelta(seconds=offset))
    own = {datetime(2024, month, 1, tzinfo=zone).tzname() or " " for month in (1, 7)}
    if name not in own | {short[0] + short[-1] for short in own}:
        raise InputError(f"{name} is not the league's time zone; write an offset, or the local date alone")
    return zone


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
