"""A run's outcome, as the Markdown of its note."""

import re
from itertools import accumulate

MOST_CHARACTERS = 1000
"""The size of Airflow's column. A longer note would be an error in the scheduler."""
LONGEST_LINE = 400
FIRST_LINE = 120
"""Airflow shows only the first line until it is clicked, so that takes all that fits."""
HEADING = "**Outcome**"
CUT_SHORT = "… The tasks' logs have the rest."


def as_note(old_note: str | None, lines: list[str], page: str) -> str | None:
    """What a person wrote above the outcome stays whole, and the outcome gets the room that is left."""
    theirs = (old_note or "").partition(HEADING)[0].rstrip()
    texts = [_as_text(line) for line in dict.fromkeys(lines)]
    for count in range(len(texts), -1, -1):
        kept = texts[:count] + [CUT_SHORT] * (count < len(texts))
        at_once = max(sum(length <= FIRST_LINE for length in accumulate(map(len, kept))), 2)
        first_line = " · ".join([HEADING, f"[Open the page]({page})", *kept[:at_once]])
        note = "\n\n".join(
            filter(None, [theirs, first_line, "\n".join(f"- {text}" for text in kept[at_once:])])
        )
        if len(note) <= MOST_CHARACTERS:
            return note
    return old_note


def _as_text(line: str) -> str:
    """A line can quote a source, which must not become Markdown."""
    words = " ".join(re.sub(r"[\x00-\x1f]", " ", line).split())
    words = words if len(words) <= LONGEST_LINE else words[:LONGEST_LINE] + "…"
    return re.sub(r"[\\`*\[\]<&~$]|\b_|_\b|^[#>+-]", r"\\\g<0>", words)
