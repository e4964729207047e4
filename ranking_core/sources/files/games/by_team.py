"""Turns a row for each team and game, with its opponent and where it played, into a row for each game."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.sources.files.games.forecasts import MODELS
from ranking_core.sources.files.games.stages import leave_out_exhibitions
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, either
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import loose_key

_SITES = {
    **dict.fromkeys(("home", "h", "vs", "v"), "home"),
    **dict.fromkeys(("away", "a", "@", "at", "road", "visitor"), "away"),
    "neutral": "neutral",
}


def read_site(text: str, is_n_neutral: bool = False) -> str:
    """`home`, `away` or `neutral`."""
    word = text.lower().rstrip(".")
    try:
        return (
            "neutral"
            if word == "n" and is_n_neutral
            else _SITES.get(word) or ("home" if cells.flag(text) else "away")
        )
    except InputError:
        raise InputError(f"{text!r} is none of home, away, neutral, H, A, N, vs, @, 1, 0") from None


def read_sites(table: Table) -> Column:
    """`N` is neutral, but no beside `Y`. Beside `@` alone, an empty cell is a game at home."""
    words = {text.lower() for text in table.distinct(table.texts("home"))}
    if "@" in words and words <= {"@", "n", ""}:
        return table.texts("home").map(lambda text: {"@": "away", "n": "neutral"}.get(text.lower(), "home"))
    return table.read("home", lambda text: read_site(text, "y" not in words))


def turn_to_games(table: Table, leagues: Sequence[League]) -> None:
    """Derives the columns of a table of games, and keeps one of each game's rows."""
    leave_out_exhibitions(table, leagues)
    site = read_sites(table)
    is_own = ~site.where(lambda site: site == "away")
    partners, is_neutral = _keep_one_row(table, site)
    for field, own, other in (
        ("team", "team", "opponent"),
        ("score", "PTS", "opponent_score"),
        ("moneyline", "moneyline", "opponent_moneyline"),
    ):
        if table.has(own):
            ours = table.written(own)
            of_partner = Column(
                [*ours.values, ""], np.where(partners < 0, len(ours.values), ours.codes[partners])
            )
            theirs = table.written(other) if table.has(other) else of_partner
            table.derive(f"home_{field}", either(is_own, ours, theirs), own)
            table.derive(f"away_{field}", either(is_own, theirs, ours), other if table.has(other) else own)
    if table.has("PTS") and not table.has("opponent_score"):
        for row in np.flatnonzero(table.kept & (partners < 0) & table.peek("PTS").where(bool)).tolist():
            table.reject(row, "PTS", "the file has no row for the other team, and no column opponent_score")
    _turn(table, "spread", "home_spread", is_own, lambda text: -cells.spread(text))
    # Where the Elo rating `elo_i` stands beside it, the forecast is that model's.
    own_forecast = "elo_prob1" if table.has("elo_i") else "home_win_probability"
    for name, derived in (*((model, model) for model in MODELS), ("win_probability", own_forecast)):
        _turn(table, name, derived, is_own, lambda text: 1 - cells.probability(text))
    table.derive(
        "neutral",
        either(is_neutral, table.texts("neutral").map(lambda _: "1"), table.texts("neutral")),
        "neutral",
    )


def _turn(table: Table, name: str, derived: str, is_own: Any, reverse: Callable[[str], float]) -> None:
    """A figure of the row's team, as the home team's. A faulty cell stays as it is, to be reported."""
    if table.has(name):
        texts, numbers = table.texts(name), table.peek(name, reverse)
        turned = [
            text if it is None else str(round(it, 12) + 0.0)
            for text, it in zip(texts.values, numbers.values, strict=True)
        ]
        table.derive(derived, either(is_own, texts, Column(turned, texts.codes)), name)


def _keep_one_row(table: Table, site: Column) -> tuple[Any, Any]:
    """The home team's, or else the first. Gives each row's partner or -1, and whether its game is neutral."""
    rows = np.flatnonzero(table.kept)
    teams = (table.texts(name).map(loose_key).at(rows) for name in ("team", "opponent"))
    scores = [table.peek(name, cells.count) for name in ("PTS", "opponent_score")]
    is_marked = table.peek("neutral", cells.flag)
    partners, is_neutral = np.full(len(table.kept), -1), site.where(lambda site: site == "neutral")
    seen: Counter[tuple[str, ...]] = Counter()
    earlier: dict[tuple[object, ...], int] = {}
    for row, day, team, opponent in zip(rows.tolist(), table.texts("date").at(rows), *teams, strict=True):
        seen[day, team, opponent] += 1
        first = earlier.get((day, opponent, team, seen[day, team, opponent]))
        if first is None:
            earlier[day, team, opponent, seen[day, team, opponent]] = row
            continue
        partners[[first, row]] = row, first
        sites = site.of(first), site.of(row)
        is_neutral[[first, row]] = "neutral" in sites or sites == ("away", "away")
        if sites == ("home", "home") and not is_marked.of(row):
            fault = "home", "both teams are at home"
        elif table.has("opponent_score") and [it.of(first) for it in scores] != [
            it.of(row) for it in scores[::-1]
        ]:
            fault = "PTS", "the two rows of this game have different scores"
        else:
            table.kept[first if sites[1] == "home" != sites[0] else row] = False
            continue
        table.reject(first, *fault)
        table.reject(row, *fault)
    return partners, is_neutral
