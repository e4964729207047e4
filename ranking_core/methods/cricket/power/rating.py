"""Tables, forecasts and next season's state, read from the filter."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from ranking_core.leagues.evidence import Days, Evidence
from ranking_core.methods.core.kalman import Belief
from ranking_core.methods.core.method import Fixtures, Forecasts, Parameters, Ratings, State
from ranking_core.methods.core.scale import MOST_CERTAIN_LOGIT
from ranking_core.methods.cricket.matches import (
    Matches,
    all_formats,
    format_of,
    has_played_enough,
    matches_played,
    window_start,
)
from ranking_core.methods.cricket.power.filtering import Readings
from ranking_core.methods.cricket.power.model import (
    ENTRY_LEVELS,
    draw_logit,
    slopes,
    win_logit,
)
from ranking_core.methods.cricket.power.year import (
    Year,
    earlier_years,
    first_belief,
    part_names,
    parts_after,
    parts_played,
    parts_used,
)
from ranking_core.methods.cricket.standing import ANCHOR_TEAMS


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    """A rating is roughly the log odds of beating an average anchor team on neutral ground."""
    teams, own_format = np.arange(len(evidence.teams)), format_of(evidence.league)
    matches = all_formats(evidence, days[-1])
    inherited, belief = _opening_belief(evidence, matches, parameters, state)
    news = matches.where(matches.season == evidence.season)
    year = Year(evidence, evidence.season, news, inherited, wanted=parts_used(len(teams), teams, own_format))
    run, time, seen = year.run(belief, parameters), year.time(days), year.seen(days)
    slope = slopes(parameters)[own_format]

    def forecast(fixtures: Fixtures) -> Forecasts:
        gaps = year.gaps(fixtures.home, fixtures.away, fixtures.is_neutral, own_format)
        gap, variance = run.predict(Readings(gaps, time[fixtures.day]), seen[fixtures.day])
        logit = win_logit(gap, variance, own_format, parameters)
        draw = expit(draw_logit(logit, evidence.league, parameters)) * (evidence.league.format == "test")
        return Forecasts(expit(logit.clip(-MOST_CERTAIN_LOGIT, MOST_CERTAIN_LOGIT)) * (1 - draw), draw)

    mean, variance = run.track(_above_anchor(evidence, year, year.strengths(teams, own_format)), time, seen)
    own = matches.where(matches.format == own_format)
    played = matches_played(own, days, window_start(days, parameters), len(teams))
    return Ratings(
        rating=slope * mean,
        rating_sd=slope * np.sqrt(variance),
        games=played,
        is_ranked=has_played_enough(played, parameters),
        forecast=forecast,
        state=_state(
            year, run.belief(time[-1]), part_names(evidence.teams, parts_played(len(teams), matches))
        ),
    )


def input_days(evidence: Evidence) -> Days:
    """Each result in this format, and the Monday after a result in another for a team that plays this one.

    Other formats move a rating only a little, so they do not earn a table a day.
    """
    matches = all_formats(evidence, evidence.next_first_day)
    is_own = matches.format == format_of(evidence.league)
    own, other = matches.where(is_own), matches.where(~is_own)
    debut = np.full(len(evidence.teams), np.datetime64("NaT", "D"))
    for side in (own.home, own.away):
        np.fmin.at(debut, side, own.counts_from)
    is_relevant = np.fmin(debut[other.home], debut[other.away]) <= other.counts_from
    mondays = np.busday_offset(other.counts_from[is_relevant], 0, roll="forward", weekmask="Mon")
    return np.union1d(own.counts_from, mondays)


def _opening_belief(
    evidence: Evidence, matches: Matches, parameters: Parameters, state: State
) -> tuple[Sequence[str], Belief]:
    if state:
        return state["names"].tolist(), Belief(state["mean"], state["covariance"])
    years, belief = earlier_years(evidence, matches), first_belief(parameters)
    for year in years:
        belief = year.run(belief, parameters).belief(1.0)
    return parts_after(years), belief


def _above_anchor(evidence: Evidence, year: Year, strengths: csr_array) -> csr_array:
    """Less the mean strength of the anchor teams that played in earlier years, or else their entry level.

    Clubs are measured from the mean of the season's.
    """
    if evidence.is_declared.any():
        rows = strengths.toarray()
        return csr_array(rows - rows[evidence.is_declared].mean(axis=0))
    anchors = {f"strength/{team}" for team in ANCHOR_TEAMS}.intersection(year.inherited) or {ENTRY_LEVELS[0]}
    level = np.zeros(len(year.names))
    level[year.places(anchors)] = 1 / len(anchors)
    return csr_array(strengths.toarray() - level)


def _state(year: Year, belief: Belief, played: Sequence[str]) -> State:
    """Strengths are kept for ever. A part that fades is let go once no match in the evidence used it."""
    lasting = (name for name in year.inherited if name.startswith("strength/") or "/" not in name)
    kept = np.unique(year.places({*lasting, *played}.intersection(year.names)))
    return {
        "names": np.array(year.names)[kept],
        "mean": belief.mean[kept],
        "covariance": belief.covariance[kept][:, kept],
    }
