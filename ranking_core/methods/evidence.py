from ranking_core.leagues.evidence import (
    CRICKET_YEARS_BEFORE,
    SCHEDULE_COLUMNS,
    Bools,
    Days,
    Evidence,
    Floats,
    Ints,
    as_days,
)

__all__ = [
    "CRICKET_YEARS_BEFORE",
    "SCHEDULE_COLUMNS",
    "Bools",
    "Days",
    "Evidence",
    "Floats",
    "Ints",
    "as_days",
]
