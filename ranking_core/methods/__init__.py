"""The maths: a module per method, which exposes a `METHOD`. No I/O."""

from importlib import import_module

from ranking_core.leagues import League
from ranking_core.methods.method import Method


def method_of(league: League, name: str) -> Method:
    method: Method = import_module(f"{__name__}.{league.sport}.{league.method_named(name)}").METHOD
    return method
