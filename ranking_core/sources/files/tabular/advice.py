"""Guesses what unknown columns hold, by their headings and cells. A guess is offered, never acted on."""

import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from ranking_core.errors import InputError
from ranking_core.leagues import shipped
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.dates import looks_like_date
from ranking_core.sources.files.tabular.layout import Reading, best_reading, readings_of
from ranking_core.sources.files.tabular.synonyms import heading_key, keys_of

BY_HEADING = 2
"""The least weight of a guess that rests on more than the cells."""
HEADINGS_SHOWN = 25
_SIDES = {
    "home": {"home", "h", "hm", "host", "hosts", "local", "heim", "1"},
    "away": {
        "away",
        "a",
        "v",
        "aw",
        "vis",
        "visitor",
        "visitors",
        "visiting",
        "road",
        "guest",
        "guests",
        "gast",
        "2",
    },
}
_LABELS = {
    "id", "no", "num", "number", "season", "year", "round", "week", "wk", "matchday", "index", "unnamed",
    "row", "game", "match", "time", "start", "attend", "attendance", "rank",
}  # fmt: skip
"""Words in the headings of numbers that are neither scores nor prices."""
_STATUSES = ("out", "doubtful", "questionable", "daytoday", "probable", "available", "outforseason")
_RESULTS = {"winner", "loser", "result", "won", "win", "w", "wl", "score", "final"}


def _reads(
    reader: Callable[[str], float], test: Callable[[float], bool] = lambda _: True
) -> Callable[[str], bool]:
    def holds(text: str) -> bool:
        try:
            return test(reader(text))
        except InputError:
            return False

    return holds


def _is_name(text: str) -> bool:
    return len(text) > 1 and any(map(str.isalpha, text)) and not (looks_like_date(text) or ":" in text)


def _is_price(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)[+-]?[\d,]{3,}(\.0+)?|[1-9]\d*[.,/]\d+|ev(ens?)?", text))


def _among(*words: str) -> Callable[[str], bool]:
    return lambda text: cells.letters(text) in words


class _Kind(NamedTuple):
    holds: Callable[[str], bool]
    stems: tuple[str, ...]
    """How the words of its heading may begin."""


_COUNT = _reads(cells.count, lambda value: value >= 0)
_TEAM = _Kind(_is_name, ("team", "club", "side", "franch", "squad"))
_SCORE = _Kind(_COUNT, ("score", "pt", "point", "goal", "run", "final"))
_PRICE = _Kind(_is_price, ("ml", "money", "odd", "price"))
_PLAYER = _Kind(_is_name, ("player", "name", "athlete", "who", "relinquished"))
_KINDS = {
    "date": _Kind(looks_like_date, ("date", "dat", "day", "when", "played", "tip", "start", "time", "kick")),
    "team": _TEAM,
    "opponent": _Kind(_is_name, ("opp", "against", "versus", "vs", "rival")),
    "home": _Kind(
        _among("h", "a", "n", "home", "away", "neutral", "vs", "", "0", "1", "true", "false"),
        ("home", "where", "site", "loc"),
    ),
    "score": _SCORE,
    "PTS": _SCORE,
    "opponent_score": _Kind(_COUNT, ("opp", "against", "allowed", "conceded")),
    "spread": _Kind(
        _reads(cells.spread, lambda value: abs(value) < 60), ("spread", "line", "handicap", "hcp", "hcap")
    ),
    "total": _Kind(_reads(cells.number, lambda value: value > 0), ("total", "over", "ou")),
    "moneyline": _PRICE,
    "title_odds": _Kind(_is_price, ("odd", "price", "title", "champ", "outright")),
    "win_total": _Kind(_reads(cells.number), ("wins", "total", "over", "ou")),
    "win_probability": _Kind(
        _reads(cells.probability, lambda p: 0 < p < 1), ("prob", "p", "chance", "forecast", "pred", "win")
    ),
    "player": _PLAYER,
    "PLAYER_NAME": _PLAYER,
    "PLAYER_ID": _Kind(str.isdecimal, ("player", "person", "athlete", "pid")),
    "MATCHUP": _Kind(lambda text: bool(re.search(r"@| vs?\.? ", text)), ("match", "game", "fixture")),
    "status": _Kind(_among(*_STATUSES), ("stat", "design", "avail", "report")),
    "match_id": _Kind(str.isdecimal, ("id", "match")),
    "format": _Kind(_among("test", "odi", "t20i", "t20"), ("type", "form")),
    "gender": _Kind(_among("men", "women", "male", "female"), ("sex",)),
    "winner": _Kind(_is_name, ("win", "won", "result")),
    "margin": _Kind(lambda text: bool(re.search("run|wicket|wkt", text)), ("by", "margin")),
}
_KINDS |= {"GAME_DATE": _KINDS["date"], "start_date": _KINDS["date"], "team_1": _TEAM, "team_2": _TEAM}
_TOLD_BY_CELLS = ("date", "GAME_DATE", "start_date", "MATCHUP", "status", "format", "gender", "margin")
_BARE_LIST = ("date", "team", "player")
"""The columns of rosters, which many other tables have among theirs."""
_PAIRS = (("home_team", "away_team"), ("home_score", "away_score"))


class Sample:
    """A header and the first rows below it."""

    def __init__(self, headings: list[str], renamed: dict[int, str], rows: Iterable[list[str]]) -> None:
        self.headings, self.renamed, self._rows = headings, renamed, rows
        self._holds: dict[tuple[int, object], bool] = {}

    @cached_property
    def columns(self) -> list[list[str]]:
        """The cells that have a value."""
        rows = [[cells.tidy(cell[:100]) for cell in row] for row in self._rows if row != self.headings]
        return [
            [row[place] for row in rows if row[place].lower() not in cells.UNKNOWN]
            for place in range(len(self.headings))
        ]

    def holds(self, place: int, test: Callable[[str], bool]) -> bool:
        if (place, test) not in self._holds:
            self._holds[place, test] = sum(map(test, self.columns[place])) > 0.75 * len(self.columns[place])
        return self._holds[place, test]

    def words(self, place: int) -> set[str]:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", self.headings[place])
        return set(re.findall(r"[^\W\d_]+|(?<![\d.])[12]$", spaced.lower()))

    def spare(self, reading: Reading) -> list[int]:
        """The positions of the columns that it does not read, and that the user has not named."""
        taken = {*reading.positions.values(), *self.renamed}
        return [place for place in range(len(self.headings)) if place not in taken]

    def option(self, place: int, column: str) -> str:
        heading, keys = self.headings[place].strip(), list(map(heading_key, self.headings))
        is_plain = (
            heading.isprintable() and keys[place] and keys.count(keys[place]) == 1 and heading[0] != "-"
        )
        return option(heading if is_plain else str(place + 1), column)


class _Guess(NamedTuple):
    weight: float
    place: int


class _Candidate(NamedTuple):
    nearness: float
    reading: Reading
    mended: Reading
    """With the guesses."""
    guesses: dict[str, _Guess]


def may_hide_figures(reading: Reading, sample: Sample) -> bool:
    """Whether what reads as a bare schedule has other columns that may be its results or its prices."""
    if reading.layout.any_of or set(reading.layout.required) != {"date", *_PAIRS[0]}:
        return False
    return not reading.positions.keys().isdisjoint(_PAIRS[1]) or any(
        _may_be_figures(sample, place) for place in sample.spare(reading)
    )


def may_hide_status(reading: Reading, sample: Sample) -> bool:
    """Whether what reads as a bare list of players has another column that may say who is out."""
    if reading.layout.required != _BARE_LIST:
        return False
    return any(
        re.search("injur|absen", sample.headings[place].lower())
        or any(
            re.match(rf"({'|'.join(_STATUSES)})\b", cell.lower().replace("-", ""))
            for cell in sample.columns[place]
        )
        for place in sample.spare(reading)
    )


def unread_columns(reading: Reading, sample: Sample) -> list[str]:
    """A note, if the file seems to have more figures under headings that we do not know."""
    has_figures = not reading.positions.keys().isdisjoint(reading.layout.any_of)
    wanted = [column for column in reading.layout.any_of if has_figures and column not in reading.positions]
    if any(column.endswith("spread") for column in reading.positions):
        wanted = [column for column in wanted if not column.endswith("spread")]
    if "home_team" in reading.positions:
        wanted += [column for column in _PAIRS[1] if column not in reading.positions]
    guesses = _guesses(reading, sample, wanted) if wanted else {}
    options = [sample.option(it.place, column) for column, it in guesses.items() if it.weight > BY_HEADING]
    return (
        [f"Some columns were not read. If they are what they seem, add {' '.join(options)}"]
        if options
        else []
    )


def nearest_format(readings: Sequence[Reading], sample: Sample) -> tuple[Reading, str] | None:
    """With what the header lacks, and how to mend that."""
    candidates = filter(None, (_candidate(reading, sample) for reading in readings))
    if not (nearest := max(candidates, key=lambda candidate: candidate.nearness, default=None)):
        return None
    _, reading, mended, guesses = nearest
    options = " ".join(sample.option(guess.place, column) for column, guess in guesses.items())
    lacks = f"lacks {', '.join(reading.missing)}"
    renamed = sample.renamed | {guess.place: column for column, guess in guesses.items()}
    if not mended.missing and best_reading(readings_of(sample.headings, [reading.layout], renamed)):
        is_unsure = any(
            guesses[name].weight < BY_HEADING or sample.words(guesses[name].place) & {"1", "2"}
            for pair in _PAIRS
            for name in pair
            if name in guesses
        )
        doubt = "nothing says which column is the home side's, so check that, and " if is_unsure else ""
        return reading, f"{lacks}; {doubt}if the columns are what they seem, add {options}"
    remedy = f"{lacks}; add {', '.join(mended.missing)} to the file, or name yours with --column THEIRS=OURS"
    if reading.layout.remark:
        remedy += f". {reading.layout.remark}"
    return reading, remedy + (f". For the rest, add {options}" if options else "")


def option(heading: str, column: str) -> str:
    return f"--column {shlex.quote(f'{heading}={column}')}"


def listed(headings: Sequence[str]) -> str:
    shown = ", ".join(repr(heading.strip()[:40]) for heading in headings[:HEADINGS_SHOWN])
    return shown + (f" and {len(headings) - HEADINGS_SHOWN} more" if len(headings) > HEADINGS_SHOWN else "")


def _candidate(reading: Reading, sample: Sample) -> _Candidate | None:
    """None if the file has too little in common with that format."""
    layout, site = reading.layout, reading.positions.get("home")
    is_site = site is None or not sample.columns[site] or sample.holds(site, _KINDS["home"].holds)
    if reading.is_barred or not (reading.missing and is_site):
        return None
    wanted = [name for name in layout.required if name not in reading.positions]
    if reading.positions.keys().isdisjoint(layout.any_of):
        wanted += [name for name in layout.any_of if name not in wanted]
    guesses = _guesses(reading, sample, wanted)
    mended = reading._replace(positions=reading.positions | {name: it.place for name, it in guesses.items()})
    if layout.required == _BARE_LIST and (
        mended.missing or len(sample.spare(mended)) > 1 or may_hide_status(mended, sample)
    ):
        return None
    evidence = sum(name in reading.positions for name in {*layout.required, *layout.any_of})
    guessed = sum(min(guess.weight, 4) for guess in guesses.values()) / 5
    fewest = 3 if "home_team" in mended.positions or evidence > 3 else 2 * len(mended.missing)
    if mended.found < max(fewest, 2 + (len(sample.headings) > 4)) or evidence + guessed <= 0.9:
        return None
    guessed += 0.4 * (len(reading.positions) - evidence)
    # A format is told by its own figures, so to lack them all counts for more than one column.
    lacks_figures = bool(layout.any_of) and mended.positions.keys().isdisjoint(layout.any_of)
    return _Candidate(
        evidence + guessed - len(mended.missing) - 1.5 * lacks_figures, reading, mended, guesses
    )


def _may_be_figures(sample: Sample, place: int) -> bool:
    words = sample.words(place)
    if words & _RESULTS:
        return bool(sample.columns[place])
    is_label = (words & _LABELS and not _side_of(words)) or (place == 0 and not words)
    return not is_label and sample.holds(place, _is_figure)


def _is_figure(text: str) -> bool:
    return bool(re.fullmatch(r"[-+\d.,% ]+", text)) and not looks_like_date(text)


def _side_of(words: set[str]) -> str | None:
    sides = [side for side, signs in _SIDES.items() if words & signs]
    return sides[0] if len(sides) == 1 else None


def _guesses(reading: Reading, sample: Sample, wanted: Sequence[str]) -> dict[str, _Guess]:
    """The likeliest spare column for each of those `wanted`, in their order."""
    spare = sample.spare(reading)[:200]
    weighed = [(_weight(sample, place, column), column, place) for column in wanted for place in spare]
    guesses: dict[str, _Guess] = {}
    for weight, column, place in sorted(weighed, key=lambda candidate: -candidate[0]):
        is_second_spread = column.endswith("spread") and any(name.endswith("spread") for name in guesses)
        if weight and column not in guesses and place in spare and not is_second_spread:
            guesses[column] = _Guess(weight, place)
            spare.remove(place)
    for pair in _PAIRS:
        if all(column in wanted and column not in guesses for column in pair):
            guesses |= _unmarked_pair(sample, spare, pair, reading.positions, guesses)
    return {column: guesses[column] for column in wanted if column in guesses}


def _weight(sample: Sample, place: int, column: str) -> float:
    """Zero if the column at `place` cannot be that one."""
    side, _, stem = column.partition("_") if column.startswith(("home_", "away_")) else (None, "", column)
    kind, words, key = _KINDS.get(stem), sample.words(place), heading_key(sample.headings[place])
    if kind and sample.columns[place] and not sample.holds(place, kind.holds):
        return 0
    if kind is not _SCORE and any(sample.columns) and not sample.columns[place]:
        return 0
    if side and _side_of(words) not in (side, None):
        return 0
    is_misspelt = len(key) > 3 and bool(get_close_matches(key, keys_of(column)[:3], cutoff=0.85))
    if not kind:
        return 3 * is_misspelt
    is_named = any(
        word.startswith(stem) if len(stem) > 1 else word == stem for word in words for stem in kind.stems
    )
    is_filled = bool(sample.columns[place])
    if side:
        has_side = _side_of(words) == side
        is_other = any(word.startswith(("spread", "line", "ml", "money", "odd", "id")) for word in words)
        by_side = has_side and (is_named or (stem in ("team", "score") and is_filled and not is_other))
        by_name = is_named and stem == "win_probability" and side == "home"
        return 2 * (by_side + (by_side and is_named) + by_name) + 3 * is_misspelt
    by_cells = is_filled and (column in _TOLD_BY_CELLS or (kind is _TEAM and sample.holds(place, _is_team)))
    return 2 * is_named + 3 * is_misspelt + 1.5 * by_cells


def _is_team(text: str) -> bool:
    return any(league.knows(text) for league in shipped().values())


def _unmarked_pair(
    sample: Sample, spare: list[int], pair: tuple[str, str], found: dict[str, int], guesses: dict[str, _Guess]
) -> dict[str, _Guess]:
    """Two columns of teams, with the home side first; or two of scores, in the order of the teams."""
    kind = _TEAM if pair == _PAIRS[0] else _SCORE
    places = [
        place
        for place in spare
        if sample.holds(place, kind.holds)
        and (kind is _TEAM or _may_be_figures(sample, place))
        and not any(word.startswith(("win", "los")) for word in sample.words(place))
    ]
    likelier = [
        place
        for place in places
        if sample.holds(place, _is_team) or any(word.startswith(kind.stems) for word in sample.words(place))
    ]
    places = likelier if len(likelier) == 2 else places
    if len(places) != 2 or sample.holds(places[0], _is_team) != sample.holds(places[1], _is_team):
        return {}
    home, away = (found.get(name, guesses.get(name, _Guess(0, 0)).place) for name in _PAIRS[0])
    return {
        column: _Guess(1, place)
        for column, place in zip(pair, places[:: -1 if away < home else 1], strict=True)
    }
