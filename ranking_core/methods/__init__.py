"""The maths: a module per method, which exposes a `METHOD`. No I/O."""

from ranking_core.leagues import League
from ranking_core.methods.core.method import Method


def method_of(league: League, name: str) -> Method:
    method: Method = league.available_methods[league.method_named(name)].load()
    return method
