"""The maths: a module per method, which exposes a `METHOD`. No I/O."""

from ranking_core.errors import RankingsError
from ranking_core.leagues import League
from ranking_core.methods.core.method import Method
from ranking_core.methods.cricket.clubs import for_clubs


def method_of(league: League, name: str) -> Method:
    """The method as it serves that league."""
    name = league.method_named(name)
    method = league.available_methods[name].load()
    if not isinstance(method, Method):
        raise RankingsError(f"The entry point of the installed method {name!r} is not a `Method`.")
    method = method.adapt(method, league) if method.adapt else method
    return for_clubs(method, name, league) if league.sport == "cricket" and league.teams else method
