"""The NBA games that had no home side, though files and Basketball-Reference name one."""

from datetime import date

from ranking_core.leagues.records import Stage


def is_neutral_by_rule(day: date, stage: Stage) -> bool:
    """The Cup final, and the restart of 2019-20 in Florida."""
    return stage == "cup_final" or date(2020, 7, 1) <= day <= date(2020, 10, 31)
