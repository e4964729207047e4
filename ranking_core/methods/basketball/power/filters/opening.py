"""What is believed of each team before its first game: from last season, the summer's moves and futures."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Bools, Floats
from ranking_core.methods.basketball.power.parameters import LINEUP_EFFECTS
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.core.method import Parameters, State
from ranking_core.methods.generic.tallies import carried


class Opening(NamedTuple):
    """Days by teams, unless they say otherwise. Nothing changes after opening night."""

    from_last_season: Floats
    """By team."""
    from_futures: Floats
    """What the prices add to that."""
    variance: Floats
    unpriced_share: Floats


def read_opening(season: Season, parameters: Parameters, state: State) -> Opening:
    last_season = _from_last_season(season, parameters, state)
    until_opening = np.arange(len(season.timeline.days)).clip(max=season.opening_row)
    prices = [season.futures.by_win_total[until_opening], season.futures.by_title_odds[until_opening]]
    has_price = [np.isfinite(price) for price in prices]
    share = np.select(has_price, [parameters["win_total_share"], parameters["title_odds_share"]])
    unseen_moves = ~season.has_last_roster * parameters["unseen_moves_sd_points"]
    variance = (1 - share) * (parameters["opening_sd_points"] ** 2 + unseen_moves**2)
    return Opening(last_season, share * (np.select(has_price, prices) - last_season), variance, 1 - share)


def baseline(season: Season, healthy: Floats, unknown_share: Floats | float) -> Floats:
    """Days by teams by qualities: the lineup that the opening rating stands for. Only changes from it count.

    It takes in the moves made before the last price, and those that were only found out once the roster was
    first seen. Of the summer's, the opening rating did not know `unknown_share`. A move that a roster dates
    after the price is news, and counts in full.
    """
    rows = np.arange(len(healthy))
    price_row = season.futures.price_row[rows.clip(max=season.opening_row)]
    is_news = season.rosters.has_moves & season.has_last_roster
    is_found_out = (rows[:, None] == season.roster_row) | ((rows[:, None] < season.roster_row) & ~is_news)
    changes = np.diff(healthy, axis=0, prepend=healthy[:1])

    def taken_in(is_counted: Bools) -> Floats:
        found_out = (changes * is_counted[..., None]).cumsum(axis=0)
        return np.asarray(healthy[price_row] - healthy[0] + found_out - found_out[price_row])

    over_summer = taken_in(is_found_out & (season.timeline.games <= 1))
    unknown = (unknown_share * season.has_last_roster)[..., None] * over_summer
    return np.asarray(healthy[0] + taken_in(is_found_out) - unknown)


def fielded_changes(season: Season, fielded: Floats, usual: Floats) -> Floats:
    """Games by sides by qualities: how the lineup fielded differs from the `baseline`."""
    timeline = season.timeline
    day = np.where(season.turns.has_box_score, timeline.known_day[:, None], timeline.game_day[:, None])
    return fielded - usual[timeline.rows(day), timeline.sides]


def lineup_effects(parameters: Parameters) -> Floats:
    """Those with which a season opens."""
    return np.array([parameters[name] for name in LINEUP_EFFECTS], float)


def _from_last_season(season: Season, parameters: Parameters, state: State) -> Floats:
    rating = parameters["carry_over_share"] * carried(state, "ratings", season.evidence)
    if (has_roster := season.has_last_roster).any():
        worth = season.lineups.healthy[0, has_roster] @ lineup_effects(parameters)
        rating[has_roster] += parameters["last_roster_share"] * (worth - worth.mean())
    if "teams" in state:
        rating += parameters["expansion_team_points"] * ~np.isin(season.evidence.teams, state["teams"])
    return rating
