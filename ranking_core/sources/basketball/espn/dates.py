"""A game's date, from ESPN's time for it. The date is part of the game's id, so every parser asks here."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from ranking_core.leagues import League

EASTERN = ZoneInfo("America/New_York")


def start_time(text: str) -> datetime:
    """A time without a zone is UTC. A date alone is that day's placeholder."""
    start = datetime.fromisoformat(text)
    return start if start.tzinfo else start.replace(tzinfo=UTC if ":" in text else EASTERN)


def local_date(start: datetime, league: League, *, is_placeholder: bool = False) -> date:
    """A game without a tip-off is put at the start of its day in New York, wherever the league plays."""
    eastern = start.astimezone(EASTERN)
    if is_placeholder:  # Summer's midnight, 04:00 UTC, is an hour early in winter.
        return (eastern + timedelta(hours=1)).date()
    return eastern.date() if eastern.time() == time.min else start.astimezone(league.zone).date()
