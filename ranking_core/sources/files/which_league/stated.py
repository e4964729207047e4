"""What the user and a `league` column say of a file's league, and the messages for when it cannot load."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from ranking_core.errors import InputError
from ranking_core.leagues import League, shipped
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column
from ranking_core.sources.files.tabular.table import Table


def known_leagues(leagues: Sequence[League]) -> list[League]:
    """Those that are on, then the shipped ones that are off."""
    return list(dict.fromkeys((*leagues, *shipped().values())))


def read_league_column(table: Table, leagues: Sequence[League]) -> Column:
    """Each row's `League`, by its name or title; or else the cell's text, or None if it is empty."""
    known = known_leagues(leagues)[::-1]
    by_word = {cells.letters(cells.tidy(league.title)): league for league in known}
    by_word |= {cells.letters(league.name): league for league in known}
    return table.peek("league", lambda text: by_word.get(cells.letters(text), text))


def keep_stated(table: Table, leagues: Sequence[League], named: League | None) -> League | None:
    """The league that the `league` column settles on, if it is filled. Other leagues' rows are left out."""
    column = read_league_column(table, leagues)
    stated = [league for league in table.distinct(column) if league]
    if not stated:
        return None
    choices = [league for league in ([named] if named else leagues) if league in stated]
    if not choices:
        raise refusal(stated, leagues, named)
    if len(choices) > 1:
        raise ambiguity(choices, leagues, "its column league names")
    if len(stated) > 1:
        table.read("league")  # Sets aside the rows that name none.
    keep_rows_of(table, column, choices)
    return choices[0]


def keep_rows_of(table: Table, column: Column, chosen: Sequence[League]) -> None:
    others = Counter({key: rows for key, rows in table.distinct(column).items() if key and key not in chosen})
    table.leave_out(column, others.__contains__)
    table.notes += left_out(others, "rows")


def left_out(others: Counter[Any], things: str) -> list[str]:
    counts = ", ".join(f"{count:,} of {_name(league)}" for league, count in others.most_common(8))
    return [f"Left out {others.total():,} {things} of other leagues: {counts}."] if others else []


def refusal(found: Iterable[League | str], leagues: Sequence[League], named: League | None) -> InputError:
    """For a file of the leagues `found`, none of which can be loaded."""
    found = list(found)
    league = next((league for league in found if isinstance(league, League)), None)
    if league is None:
        choices = named.name if named else ", ".join(league.name for league in leagues)
        return InputError(
            f"its column league names {found[0]!r}, not {'' if named else 'one of '}{choices}; write the "
            "league's name or title there, or declare that league and add it to RANKINGS_LEAGUES"
        )
    looks = f"it looks like a file of {league.name}" + (f", not of {named.name}" if named else "")
    if league in leagues:
        return InputError(f"{looks}; import it with --league {league.name}")
    return InputError(
        f"{looks}, and {league.name} is off; add it to RANKINGS_LEAGUES, as in default,{league.name}"
        + (f", and import it with --league {league.name}" if named else "")
    )


def ambiguity(choices: Sequence[League], leagues: Sequence[League], lead: str = "it may be of") -> InputError:
    names = " or ".join(league.name + " (which is off)" * (league not in leagues) for league in choices)
    return InputError(f"{lead} {names}; say which with --league")


def _name(league: League | str) -> str:
    return league.name if isinstance(league, League) else repr(league)
