"""What is hidden, how it moves, and what a result shows of it.

A team's strength in a format is the sum of three parts: a `strength` shared by all formats, which wanders
freely; a part for that format, which fades over years; and `form`, which fades over weeks. A match shows the
gap between the two sums, plus home advantage, plus noise. The noise's standard deviation is the unit.
"""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues import League
from ranking_core.leagues.evidence import Floats, Ints
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.cricket.matches import ELIGIBILITY, FORMATS, Matches

ASIAN_TEST_NATIONS = frozenset({"Afghanistan", "Bangladesh", "India", "Pakistan", "Sri Lanka"})
REGIONS = {
    team: region
    for region, teams in {
        "Africa": ("Kenya", "Namibia", "South Africa", "Uganda", "Zimbabwe"),
        "Americas": ("Bermuda", "Canada", "United States of America", "West Indies"),
        "Asia": (*ASIAN_TEST_NATIONS, "Hong Kong", "Nepal", "Oman", "Thailand", "United Arab Emirates"),
        "Europe": ("England", "Ireland", "Netherlands", "Scotland"),
        "Pacific": ("Australia", "New Zealand", "Papua New Guinea"),
    }.items()
    for team in teams
}
"""Of the Full Members and the qualifiers. Newcomers seldom leave their own."""
USUAL_RUNS = np.array([150, 70, 35])
"""A middling win in each of `FORMATS`."""
USUAL_WICKETS = 6
INNINGS_WORTH, INNINGS_RUN_WORTH = 1.4, 0.003
USUAL_HOME = {"test": 0.25, "odi": 0.25, "t20i": 0.1}
FORM_YEARS = 0.1

TUNED = {
    # What a win is worth in itself, and what a usual margin adds to it in runs or in wickets.
    "win_worth": 0.4,
    "runs_worth": 0.6,
    "wickets_worth": 0.5,
    # How much a Test and a T20I show, against an ODI.
    "test_scale": 1.0,
    "t20i_scale": 1.0,
    # Standard deviations: of a year's change in strength, of the two parts that fade, and of a new nation.
    "full_member_drift": 0.1,
    "qualifier_drift": 0.15,
    "newcomer_drift": 0.2,
    "format_sd": 0.2,
    "form_sd": 0.1,
    "newcomer_sd": 0.8,
    # Log odds of winning for a gap of one.
    "test_slope": 3.0,
    "odi_slope": 2.0,
    "t20i_slope": 2.0,
    # Margins understate a mismatch, since nobody wins by more than ten wickets: long odds are lengthened.
    "steepening": 0.08,
}
STARTS = {"qualifier_start": -1.4, "newcomer_start": -2.5, "travel_sd": 0.1, "foreign_sd": 0.15}
"""Priors of parts that the filter goes on to learn: two entry levels, and two additions to home advantage."""
FIXED = {"full_member_sd": 0.5, "format_years": 4.0}
"""The spread of Full Members, and how long a format's part lasts. No fit moves them, but clubs differ."""
DRAWS = {"draw_logit": -1.0, "draw_logit_per_mismatch": -0.1}
"""The log odds of a draw between equals in a Test, and what each unit of `mismatch` adds."""
WOMEN_DRAW_LOGIT = 1.2
"""Added for women, whose Tests mostly last four days and are too few for a fit."""
DEFAULTS = {**TUNED, **STARTS, **FIXED, **DRAWS, **ELIGIBILITY}

ENTRY_LEVELS = ("entry full member", "entry qualifier", "entry newcomer")
"""By `Standing`: the strength that such nations have at their first match, learned like any other part."""
SHARED_PARTS = (*ENTRY_LEVELS, *(f"home {name}" for name in FORMATS), "travel", "foreign conditions")
STRENGTHS = ("full member", "qualifier", "newcomer")
KINDS = (*SHARED_PARTS, *STRENGTHS, *FORMATS, "form")


class Prior(NamedTuple):
    """How a kind of part begins and moves. A team's strength begins at its entry level, give or take `sd`."""

    mean: float
    sd: float
    yearly_sd: float = 0.0
    decay: float = 0.0


def priors(parameters: Parameters) -> Floats:
    """A row of `Prior` for each of `KINDS`."""
    table = {
        "entry full member": Prior(0.0, 0.0),
        "entry qualifier": Prior(parameters["qualifier_start"], 0.3),
        "entry newcomer": Prior(parameters["newcomer_start"], 0.5, yearly_sd=0.2),
        **{f"home {name}": Prior(usual, 0.1, yearly_sd=0.02) for name, usual in USUAL_HOME.items()},
        "travel": Prior(0.0, parameters["travel_sd"]),
        "foreign conditions": Prior(0.0, parameters["foreign_sd"]),
        "full member": Prior(0.0, parameters["full_member_sd"], parameters["full_member_drift"]),
        "qualifier": Prior(0.0, 0.5, parameters["qualifier_drift"]),
        "newcomer": Prior(0.0, parameters["newcomer_sd"], parameters["newcomer_drift"]),
        **dict.fromkeys(FORMATS, _fading(parameters["format_sd"], parameters["format_years"])),
        "form": _fading(parameters["form_sd"], FORM_YEARS),
    }
    return np.array([table[kind] for kind in KINDS])


def _fading(sd: float, years: float) -> Prior:
    """A part that gains variance as fast as it loses it."""
    return Prior(0.0, sd, yearly_sd=sd * (2 / years) ** 0.5, decay=1 / years)


def performance(matches: Matches, parameters: Parameters) -> Floats:
    """How much better the home side played, with runs and wickets on one scale. A draw or a tie is zero.

    Each further run says less, and each further wicket in hand says more.
    """
    runs = np.log1p(matches.margin_runs / USUAL_RUNS[matches.format] / 2) / np.log1p(1 / 2)
    wickets = (matches.margin_wickets / USUAL_WICKETS) ** 1.5
    worth = parameters["win_worth"] + parameters["runs_worth"] * runs + parameters["wickets_worth"] * wickets
    worth = np.where(matches.is_by_innings, INNINGS_WORTH + INNINGS_RUN_WORTH * matches.margin_runs, worth)
    scale = np.array([parameters["test_scale"], 1.0, parameters["t20i_scale"]])
    signed: Floats = (2 * matches.home_result - 1) * worth * scale[matches.format]
    return signed


def slopes(parameters: Parameters) -> Floats:
    return np.array([parameters[f"{name}_slope"] for name in FORMATS])


def win_logit(gap: Floats, variance: Floats, formats: Ints | int, parameters: Parameters) -> Floats:
    """The log odds of a home win, given a winner. Doubt about the gap adds to the noise of the match."""
    logit: Floats = slopes(parameters)[formats] * gap / np.sqrt(1 + variance)
    return logit * (1 + parameters["steepening"] * np.abs(logit))


def mismatch(logit: Floats) -> Floats:
    """The square of the log odds of winning, up to a limit: it can rain on any match."""
    return np.minimum(logit**2, 16.0)


def draw_logit(logit: Floats, league: League, parameters: Parameters) -> Floats:
    """The log odds of a draw in a Test, from those of a home win."""
    between_equals = parameters["draw_logit"] + WOMEN_DRAW_LOGIT * (league.gender == "women")
    return between_equals + parameters["draw_logit_per_mismatch"] * mismatch(logit)
