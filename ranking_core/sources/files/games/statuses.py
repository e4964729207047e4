"""Whether a game was played, from what a row says and from its scores."""

import re

from ranking_core.errors import InputError
from ranking_core.leagues.records import Status
from ranking_core.sources.files.tabular import cells

UNDER_WAY = "under way"
# Each matches a cell without its case and punctuation. The numbers are those of statistics sites.
_SPELLINGS = {
    "final": r"(final|f)(\d?ot\d?|so)?|ft|fulltime|aet|(match)?finished|completed?|played|closed|ended|3",
    "scheduled": r"scheduled|upcoming|fixture|notstarted|ns|pre(game)?|tb[ad]|1|\d{3,4}[ap]m?([a-z]{1,2}t)?",
    "postponed": r"postponed|ppd|pp|pst|suspended|rescheduled",
    "cancelled": r"cancell?ed|canc|calledoff|abandoned",
    "removed": r"removed?|deleted?",
    UNDER_WAY: r"live|in(progress|play)?|half(time)?|ht|endperiod|q\d+|\d(st|nd|rd|th)(qtr|quarter|half)|2",
}


def read_status(text: str) -> str:
    word = cells.letters(text.removesuffix(".0")).removeprefix("status")
    for status, pattern in _SPELLINGS.items():
        if re.fullmatch(pattern, word):
            return status
    raise InputError(
        f"{text!r} is none of scheduled, final, postponed, cancelled, removed; "
        "to pass over the column, name it in --column THEIRS=ignore"
    )


def outcome(
    stated: str | None, note: str | None, home: int | None, away: int | None
) -> tuple[Status, int | None, int | None]:
    """The status and the scores, which only a final game has. Many files give the others 0-0."""
    if stated == "removed":
        return "removed", None, None
    if stated == "cancelled" or (not stated and home is away is None and "cancel" in (note or "").lower()):
        return "cancelled", None, None
    if stated == UNDER_WAY:
        return "scheduled", None, None
    if (home is None) != (away is None):
        raise InputError("give both scores, or neither for a game to come")
    if stated in ("scheduled", "postponed") and (home or away):
        raise InputError(f"the game is {stated} but has a score; make it final, or empty the scores")
    if stated == "final" and home is None:
        raise InputError("the game is final but has no scores")
    if stated == "postponed" or (not stated and home is None and "postponed" in (note or "").lower()):
        return "postponed", None, None
    return ("scheduled", None, None) if stated == "scheduled" or home is None else ("final", home, away)
