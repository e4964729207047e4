"""The leagues of cricket's nations: one for each format and gender."""

from ranking_core.leagues import League, shipped


def international_leagues() -> dict[str, League]:
    """By name, on or off. Only a shipped league can be one of nations."""
    return {name: league for name, league in shipped().items() if league.has_nations}
