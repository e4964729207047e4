"""The months in English, whatever the machine's locale."""

MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip


def month_number(name: str) -> int:
    """Of `September`, `Sept` or `SEP`."""
    for number, month in enumerate(MONTHS, start=1):
        if len(name) >= 3 and month.startswith(name.lower()):
            return number
    raise ValueError(f"{name!r} is not a month")
