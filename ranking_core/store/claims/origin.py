"""Where the rows of a load come from."""

from datetime import date
from typing import NamedTuple

IMPORT = "import"
"""The source of imported rows."""


class Origin(NamedTuple):
    source: str
    today: date
    """The morning on which it speaks."""
    last_result_day: date = date.max
    """A result with a later date is set aside."""
    import_id: int = 0
    file_name: str | None = None
    partial_replies: tuple[int, ...] = ()
    """Those with an entry that was set aside. It may be any player's line, so they take none back."""
