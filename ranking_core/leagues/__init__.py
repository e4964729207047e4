"""The leagues' declarations, and the vocabulary of each sport. Light to import."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from ranking_core.errors import InputError
from ranking_core.leagues.declaration import read_declaration
from ranking_core.leagues.league import League
from ranking_core.leagues.method_names import Sport

__all__ = ["League", "Sport", "chosen_methods", "default_leagues", "league_named", "read_leagues", "shipped"]

RESERVED_KEYS = ("pipeline", "game_id_suffix", "rated_with", "default_place")
"""These tie a league to others, so only the shipped declarations set them."""


@cache
def shipped() -> dict[str, League]:
    """Every league that comes with the package, on or off."""
    leagues = map(read_declaration, sorted((Path(__file__).parent / "declarations").glob("*.toml")))
    return {league.name: league for league in sorted(leagues, key=lambda league: league.default_place or 99)}


def default_leagues() -> tuple[League, ...]:
    return tuple(league for league in shipped().values() if league.default_place)


def read_leagues(entries: Iterable[str]) -> tuple[League, ...]:
    """Each entry is a shipped league's name, `default` for those that are on by default, or a TOML file."""
    leagues: dict[str, League] = {}
    for entry in dict.fromkeys(entries):
        if entry.lower().endswith(".toml"):
            league = _own_league(Path(entry), taken=leagues)
            leagues[league.name] = league
        elif entry.lower() == "default":
            leagues |= {league.name: league for league in default_leagues()}
        elif entry.lower() in shipped():
            leagues[entry.lower()] = shipped()[entry.lower()]
        else:
            raise InputError(
                f"RANKINGS_LEAGUES names {entry!r}. Choose from: default, {', '.join(shipped())}; "
                "or give the path of a .toml file."
            )
    return tuple(leagues.values())


def league_named(name: str | None, leagues: Sequence[League]) -> League:
    """One of the leagues that are on. Without a name, the first."""
    by_name = {league.name: league for league in leagues}
    if name is None or name.lower() in by_name:
        return leagues[0] if name is None else by_name[name.lower()]
    if name.lower() in shipped():
        raise InputError(f"The league {name.lower()} is off. Add it to RANKINGS_LEAGUES.")
    raise InputError(f"There is no league {name!r}. Choose from: {', '.join(by_name)}.")


def chosen_methods(leagues: Sequence[League], names: Sequence[str] | None) -> list[tuple[League, str]]:
    """Each league with all of its own methods, or with those named.

    A named method goes with the leagues that publish it, or if none does, with all that can use it.
    """
    if not names:
        return [(league, name) for league in leagues for name in league.methods]
    pairs = []
    for name in dict.fromkeys(map(str.lower, names)):
        able = [league for league in leagues if league.has_method(name)] or [leagues[0]]
        chosen = [league for league in able if name in league.methods] or able
        pairs += [(league, league.method_named(name)) for league in chosen]
    return sorted(pairs, key=lambda pair: leagues.index(pair[0]))


def _own_league(path: Path, taken: Iterable[str]) -> League:
    league = read_declaration(path)
    usual = (league.name, f"-{league.name}", (), None)
    if league.name in {*taken, *shipped(), *(other.pipeline for other in shipped().values()), "default"}:
        raise InputError(f"The league in {path} cannot be used: name: {league.name!r} is taken.")
    for key, value in zip(RESERVED_KEYS, usual, strict=True):
        if getattr(league, key) != value:
            raise InputError(f"The league in {path} cannot be used: {key}: only shipped leagues set it.")
    if league.has_nations:
        raise InputError(f"The league in {path} cannot be used: teams: a cricket league must list its clubs.")
    return league
