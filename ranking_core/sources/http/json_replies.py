"""Readings that several sources' parsers share."""

import json
from typing import Any

from ranking_core.errors import SourceError


def json_reply(body: bytes) -> Any:
    try:
        return json.loads(body)
    except ValueError as error:
        raise SourceError(
            f"the reply is cut short or is not JSON ({error}); it begins {body[:60]!r}"
        ) from None


def american_odds(price: str | float | None) -> int | None:
    """A price such as `+130`, `-150` or `EVEN`. None when it is off the board."""
    text = "" if price is None else str(price).strip().upper()
    if text in ("", "OFF", "-", "--"):
        return None
    return 100 if text in ("EVEN", "EV") else round(float(text))
