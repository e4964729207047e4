"""The maths: a module per method, which exposes a `METHOD`. No I/O."""

from dataclasses import replace
from importlib.metadata import EntryPoint

from ranking_core.errors import InputError, RankingsError
from ranking_core.leagues import League
from ranking_core.methods.core.method import Method
from ranking_core.methods.cricket.clubs import for_clubs


def method_of(league: League, name: str) -> Method:
    """The method as it serves that league, with the untuned constants that the league declares."""
    name = league.method_named(name)
    method = _load(league.available_methods[name])
    method = method.adapt(method, league) if method.adapt else method
    method = for_clubs(method, name, league) if league.sport == "cricket" and league.teams else method
    constants = league.constants.get(name, {})
    for key in constants.keys() - method.defaults.keys():
        raise InputError(f"constants.{name}.{key}: there is no such key; it has {', '.join(method.defaults)}")
    return replace(method, defaults={**method.defaults, **constants})


def _load(entry_point: EntryPoint) -> Method:
    try:
        method = entry_point.load()
    except Exception as error:  # Importing another package can fail in any way.
        raise RankingsError(f"The method {entry_point.name!r} cannot be loaded: {error}") from error
    if not isinstance(method, Method):
        raise RankingsError(f"The entry point of the method {entry_point.name!r} is not a `Method`.")
    return method
