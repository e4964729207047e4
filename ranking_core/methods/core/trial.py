"""Whether new parameters should replace the present ones.

The games since the present fit are split by date. A challenger is fitted on everything before the later
half, and both are scored on that half, which neither has seen. If it wins, it is fitted again with
that half too.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

import pandas as pd

from ranking_core.leagues import League
from ranking_core.leagues.evidence import Evidence
from ranking_core.leagues.teams import LAST_SEASON
from ranking_core.methods.core.accuracy import log_losses, paired_interval
from ranking_core.methods.core.method import Method, Parameters

MOST_HELD_OUT = 600
WINDOWS = (10, 15, 20, 30, 40, 82)


class Verdict(NamedTuple):
    winner: Parameters | None
    """The fit on all of the games, if its challenger has earned the present fit's place."""
    reason: str
    windows: Mapping[int, float] = {}
    """For a method with a window: the cross-validated log loss of each size."""


def fewest_to_learn_from(league: League) -> int:
    """Games with a winner: a season's worth as the rules now stand, from 100 to 1,000. In cricket, 50."""
    if league.sport == "cricket":
        return 50
    return min(max(league.season_format(LAST_SEASON).regular_games, 100), 1000)


def fewest_held_out(league: League) -> int:
    return max(fewest_to_learn_from(league) // 10, 20)


def decided_days(seasons: Sequence[Evidence]) -> pd.Series[pd.Timestamp]:
    """The date of each game with a winner, in order."""
    games = pd.concat(season.schedule[["game_date", "home_result"]] for season in seasons)
    return games.loc[games["home_result"].isin((0, 1)), "game_date"].sort_values()


def known_on(day: date, seasons: Sequence[Evidence]) -> list[Evidence]:
    """The seasons that had begun before `day`, as they were known that morning."""
    return [season.as_of(day) for season in seasons if season.league.first_day(season.season) < day]


def challenge(
    method: Method,
    seasons: Sequence[Evidence],
    present: Parameters,
    fitted_through: date,
    choose_window: bool,
) -> Verdict:
    """`present` has seen nothing after `fitted_through`, which is `date.min` for untuned constants."""
    league, days = seasons[0].league, decided_days(seasons)
    new_games = int((days.dt.date > fitted_through).sum())
    held_out = min(new_games // 2, MOST_HELD_OUT)
    cut = days.iloc[-held_out].date() if held_out else date.max
    training = known_on(cut, seasons)[-method.fit_seasons :]
    known_games = len(decided_days(training)) if training else 0
    if known_games < fewest_to_learn_from(league):
        return Verdict(None, f"{known_games} games to learn from; a fit needs {fewest_to_learn_from(league)}")

    by_window = _fit_each_window(method, training, present)
    windows = {size: float(log_losses(method.rate, training, fit).mean()) for size, fit in by_window.items()}
    if held_out < fewest_held_out(league):
        reason = f"{new_games} games since the last fit; a trial needs {2 * fewest_held_out(league)}"
        return Verdict(None, reason, windows)
    if by_window:
        challenger = by_window[
            min(windows, key=windows.__getitem__) if choose_window else int(present["window"])
        ]
    else:
        challenger = method.fit(training, present)

    # A Test is drawn by weather and time as much as by an even match, so cricket is tried on winners alone.
    with_draws = league.allows_draws and league.sport != "cricket"
    old, new = (log_losses(method.rate, seasons, fit, with_draws) for fit in (present, challenger))
    old, new = (losses[losses.index >= pd.Timestamp(cut)] for losses in (old, new))
    change = paired_interval(new.to_numpy() - old.to_numpy())
    reason = f"log loss {new.mean():.4f} against {old.mean():.4f} on the {len(new)} games from {cut}"
    # A new install holds fewer seasons than a shipped fit saw, and must not displace it by a lucky month.
    held = sum(not decided_days([season]).empty for season in training)
    if fitted_through > date.min and held < method.fit_seasons and not change.high < 0:
        reason += f"; with {held} of {method.fit_seasons} seasons stored, only a clear win counts"
        return Verdict(None, reason, windows)
    if change.mean > 0:
        return Verdict(None, reason, windows)
    start = {**present, "window": challenger["window"]} if by_window else present
    return Verdict(method.fit(seasons[-method.fit_seasons :], start), reason, windows)


def _fit_each_window(method: Method, seasons: Sequence[Evidence], start: Parameters) -> dict[int, Parameters]:
    sizes = sorted({*WINDOWS, int(start["window"])}) if "window" in start else []
    return {size: method.fit(seasons, {**start, "window": float(size)}) for size in sizes}
