"""Chooses the league of a table of games, prices or players, among those that are on and those that ship."""

from collections.abc import Sequence
from functools import partial
from operator import eq

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.sources.files.file_format import FileFormat
from ranking_core.sources.files.games.stats_ids import KIND
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.which_league.fit import Fit, fit_of
from ranking_core.sources.files.which_league.stated import ambiguity, keep_stated, known_leagues, refusal

CLEAR_SHARE = 0.75
"""With this share of rows that fit a league, a file is not one for a league that takes any team."""
FEWEST_STRANGERS = 4
"""Fewer unknown teams, or fewer rows that fit only another league, may be slips of the pen."""


def choose_league(table: Table, form: FileFormat, leagues: Sequence[League], named: League | None) -> League:
    """Raises `InputError` unless it is one that is on. Rows of other leagues leave `table.kept`."""
    suited = [league for league in known_leagues(leagues) if form.suits(league)]
    if not table.has("league"):
        _tell_leagues_by_game_ids(table, form, [league for league in suited if league.teams])
    stated = keep_stated(table, leagues, named)
    if stated and not stated.teams and form.suits(stated):
        return stated
    # Cities have teams in many leagues, so they tell nothing against one that takes any team.
    rivals = [it for it in [stated or named] if it] or leagues
    has_places = all(league.teams for league in rivals if form.suits(league))
    fits = [fit_of(table, form, league, has_places=has_places) for league in suited if league.teams]
    fits.sort(key=lambda fit: -fit.score)
    if league := stated or named:
        _confirm(league, form, fits, leagues)
    else:
        league = _best(table, form, fits, leagues)
    if own := next((fit for fit in fits if fit.league == league), None):
        _refuse_strangers(own)
        if not stated and len(form.team_columns) == 2:
            _set_aside_other_leagues(table, form, own, fits)
    return league


def _tell_leagues_by_game_ids(table: Table, form: FileFormat, leagues: list[League]) -> None:
    """Derives the column `league`, where a statistics site's ids show that the file has several.

    The lowest of its numbers that fits a league is that league's: summer leagues have the same teams.
    """
    number = table.peek(KIND, lambda kind: int(kind[:-1]))
    numbers = sorted(table.distinct(number).keys() - {None})
    if len(numbers) < 2:
        return
    kept, names = table.kept, dict[int, str]()
    for value in numbers:
        table.kept = kept & number.where(partial(eq, value))
        fits = [fit_of(table, form, league) for league in leagues if league.name not in names.values()]
        if (best := max(fits, key=lambda fit: fit.score, default=None)) and best.share > 0.5:
            names[value] = best.league.name
    table.kept = kept
    if names:
        texts = number.map(lambda value: "" if value is None else names.get(value, f"game ids {value:02}..."))
        table.derive("league", texts, "GAME_ID")


def _confirm(league: League, form: FileFormat, fits: list[Fit], leagues: Sequence[League]) -> None:
    """The user's word stands, unless the file fits another league better."""
    own = next((fit for fit in fits if fit.league == league), None)
    if own:
        rivals = [fit for fit in fits if fit.score > own.score and fit.known_share > 0.5]
    else:
        rivals = [fit for fit in fits if fit.share >= CLEAR_SHARE]
    if rivals and form.suits(league) and not league.teams:
        hint = f"; if it is of {league.name} after all, say so in a column league"
        raise InputError(f"{refusal([rivals[0].league], leagues, league)}{hint}")
    if rivals:
        raise refusal([rivals[0].league], leagues, league)
    if not form.suits(league):
        raise InputError(f"it holds {form.layout.name}, which {league.name} does not take")


def _best(table: Table, form: FileFormat, fits: list[Fit], leagues: Sequence[League]) -> League:
    takes_any = [league for league in leagues if form.suits(league) and not league.teams]
    if takes_any and not any(fit.share >= CLEAR_SHARE for fit in fits):
        choices = [*takes_any, *(fit.league for fit in fits if fit.known_share >= 0.5)]
        if len(choices) > 1:
            raise ambiguity(choices, leagues)
        return choices[0]
    fits = [fit for fit in fits if fit.league in leagues or fit.known_share > 0.5]
    if not fits:
        raise InputError(f"it holds {form.layout.name}, which no league that is on takes")
    best = [fit for fit in fits if fit.score == fits[0].score]
    on = [fit for fit in best if fit.league in leagues]
    if not on:
        raise refusal([best[0].league], leagues, None)
    if len(on) > 1:
        _refuse_strangers(on[0])
    if len(on) > 1 or any(_is_likelier(fit, on[0]) for fit in best):
        raise ambiguity([fit.league for fit in best], leagues)
    for fit in best:
        if fit is not on[0] and fit.share:
            table.notes.append(
                f"Read as {on[0].league.name}, though it fits {fit.league.name} too, which is off."
            )
    return on[0].league


def _is_likelier(fit: Fit, other: Fit) -> bool:
    """Of two leagues that a file fits alike: by its points, or else by the time of year."""
    return fit.share > 0 and (fit.points_off, -fit.busy_share) < (other.points_off, -other.busy_share)


def _refuse_strangers(fit: Fit) -> None:
    """The few rows that do fit would be another league's, whose teams have the same codes."""
    if fit.known_share < 0.5 and len(fit.unknown_teams) >= FEWEST_STRANGERS:
        examples = ", ".join(repr(name[:40]) for name in fit.unknown_teams[:3])
        raise InputError(
            f"most of its teams, such as {examples}, are not of {fit.league.name}; if they are another "
            "league's, declare that league and add it to RANKINGS_LEAGUES"
        )


def _set_aside_other_leagues(table: Table, form: FileFormat, own: Fit, fits: list[Fit]) -> None:
    """In a file that mixes two leagues, a row that fits both cannot be told, so none is loaded."""
    for fit in fits:
        rows = np.flatnonzero(table.kept & fit.rows & ~own.rows)
        if len(rows) >= FEWEST_STRANGERS:
            raise InputError(
                f"it mixes {own.league.name} with {len(rows):,} rows that look like {fit.league.name}, "
                f"such as row {table.row_numbers[rows[0]]}; split it, or add a column league"
            )
        for row in rows.tolist():
            reason = f"the game looks like one of {fit.league.name}, not of {own.league.name}"
            table.reject(row, form.team_columns[0], reason)
