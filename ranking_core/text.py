"""Keeps scraped and imported text from acting as anything but text."""

import re


def for_spreadsheet(value: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*[=+\-@]|[\t\r]", value) else value


def for_terminal(text: str) -> str:
    """Control characters could move the cursor or retitle the window."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)
