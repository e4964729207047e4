"""Which methods there are, and where. Nothing is imported here, so that listing them stays cheap."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Literal

Sport = Literal["basketball", "cricket", "generic"]

PACKAGE = "ranking_core.methods"
# Each name is a module of PACKAGE.SPORT. A sport's own method hides a generic one of the same name.
BUILT_IN: dict[Sport, tuple[str, ...]] = {
    "basketball": ("power", "teamrank"),
    "cricket": ("power", "icc", "t_index", "teamrank", "weighted_teamrank", "unified_teamrank", "elo"),
    "generic": ("power", "bayes_ensemble", "ensemble", "elo", "massey", "colley", "pagerank", "wins"),
}
_installed = cache(entry_points)


def built_in_methods(sport: Sport) -> dict[str, EntryPoint]:
    """The sport's own, then those that need only scores."""
    found: dict[str, EntryPoint] = {}
    for folder in (sport, "generic"):
        for name in BUILT_IN[folder]:
            found.setdefault(name, EntryPoint(name, f"{PACKAGE}.{folder}.{name}:METHOD", PACKAGE))
    return found


def installed_methods(sport: Sport) -> dict[str, EntryPoint]:
    """Other packages' entry points: in the group PACKAGE for every league, or PACKAGE.SPORT for one sport."""
    points = (*_installed().select(group=PACKAGE), *_installed().select(group=f"{PACKAGE}.{sport}"))
    found = {point.name.lower(): point for point in points}
    return {name: found[name] for name in sorted(found.keys() - built_in_methods(sport).keys())}
