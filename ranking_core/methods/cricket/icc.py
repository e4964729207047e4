"""The ICC's team rankings: the weighted mean of the points that a team has earned in three to four years.

A match earns the opponent's rating, plus 50 for a win and minus 50 for a loss, with the opponent taken to be
within 40 of the team's own rating. A Test series is rated from its first day, and its result is one match more.
"""

from dataclasses import dataclass

import numpy as np

from ranking_core.leagues import League
from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats
from ranking_core.methods.cricket.matches import (
    ELIGIBILITY,
    Matches,
    carried,
    has_played_enough,
    is_news,
    matches_played,
    own_format,
    window_start,
)
from ranking_core.methods.cricket.scale import HOME_AND_DRAWS, fitter, forecaster
from ranking_core.methods.cricket.standing import standings
from ranking_core.methods.method import Method, Parameters, Ratings, State, result_days

YEAR_WEIGHTS = np.array([0.5, 0.5, 1.0, 1.0])
"""Oldest first. The last is the year in progress."""
WIN_POINTS = 50
WIDEST_GAP = 40
LONGEST_BREAK = np.timedelta64(30, "D")
"""Tests between two teams with no longer between them are one series."""

ANCHOR_TEAMS = frozenset(
    {"Australia", "England", "India", "New Zealand", "Pakistan", "South Africa", "Sri Lanka", "West Indies"}
)
LEVELS = {
    "test-men": {0: 103, 2015: 100},
    "odi-men": {0: 112, 2010: 105, 2020: 103},
    "t20i-men": {0: 115, 2019: 254},
    "test-women": {0: 100},
    "odi-women": {0: 102},
    "t20i-women": {0: 253},
}
"""The anchor teams' mean rating in the published tables, from each year's update on."""
X = dict(assoc=0.2, full=1.0, floor=0, oneoff=0, near=0, nearw=0, rnd=0, tail=0)


def update_day(league: League, year: int) -> np.datetime64:
    """When the oldest year's matches drop out."""
    if league.gender == "women":
        return np.datetime64(f"{year}-{'10' if year < 2025 else '05'}-01")
    return np.datetime64(f"{year}-{'08' if year < 2013 else '05'}-01")


def level(league: League, year: int) -> float:
    levels = LEVELS[league.name]
    return levels[max(since for since in levels if since <= year)]


def points_earned(rating: float, opponent: float, score: float, matches: float) -> float:
    """For `score` out of `matches`, a draw or tie being a half."""
    opponent = min(max(opponent, rating - WIDEST_GAP), rating + WIDEST_GAP)
    if X["floor"]:
        return score * (opponent + 50) + (matches - score) * max(opponent - 50, 0)
    return matches * (opponent - WIN_POINTS) + score * 2 * WIN_POINTS


@dataclass
class Ledger:
    """By team. `points` and `matches` have a column for each of `YEAR_WEIGHTS`."""

    points: Floats
    matches: Floats
    rating: Floats
    series_rating: Floats

    def book(self, team: int, opponent: int, score: float, matches: float) -> None:
        self.points[team, -1] += points_earned(
            self.series_rating[team], self.series_rating[opponent], score, matches
        )
        self.matches[team, -1] += matches
        self.rating[team] = max(self.points[team] @ YEAR_WEIGHTS / (self.matches[team] @ YEAR_WEIGHTS), 0)

    def start_year(self, is_anchor: Bools, anchor_level: float) -> None:
        for table in (self.points, self.matches):
            table[:, :-1], table[:, -1] = table[:, 1:], 0
        weight = self.matches @ YEAR_WEIGHTS
        is_rated = weight > 0
        self.rating[is_rated] = (self.points @ YEAR_WEIGHTS)[is_rated] / weight[is_rated]
        if (is_rated & is_anchor).any():
            shift = anchor_level - self.rating[is_rated & is_anchor].mean()
            self.points += shift * self.matches
            self.rating += shift
        self.rating.clip(min=0, out=self.rating)
        self.rating[~is_rated] = np.nan


def series_steps(matches: Matches, is_test: bool) -> tuple[Bools, Floats, Floats]:
    """Whether each match opens a series, and what it adds to the home side's score and to the matches counted."""
    opens, scores, counts = (
        np.ones(len(matches.home), bool),
        matches.home_result.copy(),
        np.ones(len(matches.home)),
    )
    if not is_test:
        return opens, scores, counts
    series = {}
    for index, (home, away, result) in enumerate(
        zip(matches.home.tolist(), matches.away.tolist(), scores.tolist())
    ):
        pair, sign = ((home, away), 1) if home < away else ((away, home), -1)
        ended, played, lead = series.get(pair, (None, 0, 0.0))
        if ended is None or matches.game_date[index] - ended > LONGEST_BREAK:
            played, lead = 0, 0.0
        new_lead = lead + sign * (result - 0.5)
        first = 1 - X["oneoff"]
        if played >= first:
            scores[index] += (1 + np.sign(sign * new_lead)) / 2
            counts[index] += 1
        if played > first:
            scores[index] -= (1 + np.sign(sign * lead)) / 2
            counts[index] -= 1
        opens[index] = played == 0
        series[pair] = (matches.counts_from[index], played + 1, new_lead)
    return opens, scores, counts


def rate(evidence: Evidence, days: Days, parameters: Parameters, state: State) -> Ratings:
    teams, league = evidence.teams, evidence.league
    matches = own_format(evidence, days[-1])
    is_new = is_news(matches, evidence, state)
    opens, scores, counts = series_steps(matches, league.format == "test")
    blank = np.zeros((len(teams), 4))
    unrated = np.full(len(teams), np.nan)
    ledger = Ledger(
        *(
            carried(state, n, teams, o)
            for n, o in dict(points=blank, matches=blank, rating=unrated, series_rating=unrated).items()
        )
    )
    is_anchor = np.array([team in ANCHOR_TEAMS for team in teams], dtype=bool)
    first_year = (
        evidence.season
        if state or not len(matches.home)
        else min(evidence.season, matches.counts_from[0].item().year)
    )
    events = [
        (update_day(league, year), 1, year)
        for year in range(first_year, evidence.season + 1)
        if update_day(league, year) <= days[-1]
    ]
    events += [(matches.counts_from[i], 0, i) for i in np.flatnonzero(is_new)]
    events.sort()
    path = [ledger.rating.copy()]
    year = first_year - 1
    full = standings(teams, league, evidence.season) == 0
    for _, is_update, i in events:
        if is_update:
            year = i
            ledger.start_year(is_anchor, level(league, year))
        else:
            home, away = matches.home[i], matches.away[i]
            for team, other in ((home, away), (away, home)):
                if np.isnan(ledger.rating[team]):
                    ledger.series_rating[team] = level(league, year) * (
                        X["full"] if full[team] else X["assoc"]
                    )
                    if X["nearw"] and not full[team] and not np.isnan(ledger.rating[other]):
                        ledger.series_rating[team] += X["nearw"] * (
                            max(ledger.rating[other] - X["near"] * level(league, year), 0)
                            - ledger.series_rating[team]
                        )
                elif opens[i]:
                    ledger.series_rating[team] = ledger.rating[team]
            ledger.book(home, away, scores[i], counts[i])
            ledger.book(away, home, counts[i] - scores[i], counts[i])
        path.append(ledger.rating.copy())
    when = np.array([event[0] for event in events], dtype="datetime64[D]")
    rating = np.array(path)[np.searchsorted(when, days, side="right")]
    rating = np.where(
        np.isnan(rating), level(league, evidence.season - 1) * np.where(full, X["full"], X["assoc"]), rating
    )
    before, after = (update_day(league, evidence.season - back) for back in (4, 3))
    since = np.minimum(
        np.where(days < update_day(league, evidence.season), before, after), window_start(days, parameters)
    )
    played = matches_played(matches, days, since, len(teams))
    is_rated = ~np.isnan(ledger.rating)
    state = {
        "teams": np.array(teams, dtype=str)[is_rated],
        **{n: v[is_rated] for n, v in vars(ledger).items()},
    }
    return Ratings(
        rating,
        played,
        has_played_enough(played, parameters),
        forecaster(evidence, rating, parameters),
        state=state,
    )


def input_days(evidence: Evidence) -> Days:
    return np.append(result_days(evidence), update_day(evidence.league, evidence.season))


DEFAULTS = {**ELIGIBILITY, "window_days": 1095.0, **HOME_AND_DRAWS, "logit_per_rating": 0.03}
METHOD = Method(rate, DEFAULTS, fitter(rate), carries_state=True, input_days=input_days)
