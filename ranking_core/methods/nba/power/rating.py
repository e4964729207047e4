"""Ratings and forecasts as of each day."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from ranking_core.methods.evidence import Days, Evidence, as_days
from ranking_core.methods.kalman import Belief, observe
from ranking_core.methods.method import Fixtures, Forecasts, Parameters, Ratings, State, result_days
from ranking_core.methods.nba.power.lineups import chances, read_roster, shares
from ranking_core.methods.nba.power.parameters import EFFECTS
from ranking_core.methods.nba.power.players import read_form
from ranking_core.methods.nba.power.schedule import circumstances
from ranking_core.methods.nba.power.timeline import day_numbers, running_total
from ranking_core.methods.walk import fixtures_of


def input_days(evidence: Evidence) -> Days:
    dated = [as_days(table["date"]) for table in (evidence.futures, evidence.absences)]
    return np.concatenate([result_days(evidence), *dated])


def _filter(belief, drift, known, design, observed, noise, days):
    steps = np.unique(known)
    means, variances = [belief.mean], [belief.covariance.diagonal()]
    for step in steps:
        rows = (known == step) & np.isfinite(observed)
        mean, covariance = observe(belief, design[rows], observed[rows], noise[rows])
        belief = Belief(mean, covariance + drift)
        means.append(mean)
        variances.append(covariance.diagonal())
    at = np.searchsorted(steps, days, "right")
    return np.array(means)[at], np.array(variances)[at]


def rate(evidence: Evidence, dates: Days, parameters: Parameters, state: State) -> Ratings:
    teams, days, games = len(evidence.teams), day_numbers(evidence, dates), evidence.played
    form = read_form(evidence, state)
    game_day, known = day_numbers(evidence, games["game_date"]), day_numbers(evidence, games["counts_from"])
    grid = np.union1d(days, game_day)
    roster = read_roster(evidence, form, grid)
    now, full = (
        (
            shares(form, roster.day * teams + roster.team, roster.snapshot, chance, len(grid) * teams)
            @ form.traits
        ).reshape(len(grid), teams, -1)
        for chance in chances(roster, parameters)
    )
    gone = now - full
    home, away = games["home"].to_numpy(int), games["away"].to_numpy(int)
    at, eye = np.searchsorted(grid, game_day), np.eye(teams)
    setting = circumstances(evidence, fixtures_of(games, dates))
    design = np.hstack([eye[home] - eye[away], setting, gone[at, home] - gone[at, away]])
    last = dict(zip(state.get("teams", ()), state.get("ratings", ()), strict=True))
    opening = [parameters["carry_over"] * last.get(team, 0.0) for team in evidence.teams]
    sd = np.array([parameters["opening_sd_points"]] * teams + [sd for _, sd in EFFECTS.values()])
    belief = Belief(np.array(opening + [parameters[f"{name}_points"] for name in EFFECTS]), np.diag(sd**2))
    drift = np.diag((np.arange(len(sd)) < teams) * parameters["drift_sd_points"] ** 2)
    observed = np.concatenate([games["home_margin"].to_numpy(float), -games["home_spread"].to_numpy(float)])
    noise = np.repeat([parameters["margin_sd_points"], parameters["line_sd_points"]], len(games)) ** 2
    mean, variance = _filter(belief, drift, np.tile(known, 2), np.vstack([design] * 2), observed, noise, days)
    totals = (games["home_points"] + games["away_points"]).to_numpy(float)
    scoring, _ = _filter(
        Belief(np.append(np.zeros(teams), parameters["total_points"]), np.diag([16.0] * teams + [400.0])),
        np.eye(teams + 1) * 0.1,
        known,
        np.column_stack([eye[home] + eye[away], np.ones(len(games))]),
        totals,
        np.full(len(games), 300.0),
        days,
    )
    effects, weights = mean[:, teams : teams + 8], mean[:, teams + 8 :]
    absences = np.einsum("dtf,df->dt", gone[np.searchsorted(grid, days)], weights)
    rating = mean[:, :teams] + absences
    rating -= rating.mean(axis=1, keepdims=True)
    strong = rating - absences
    tilt = scoring[:, :teams] - scoring[:, :teams].mean(axis=1, keepdims=True)

    def forecast(fixtures: Fixtures) -> Forecasts:
        day, home, away = fixtures.day, fixtures.home, fixtures.away
        setting = circumstances(evidence, fixtures) * effects[day]
        parts = {
            "teams": strong[day, home] - strong[day, away],
            "home": setting[:, :3].sum(axis=1),
            "rest": setting[:, 3:].sum(axis=1),
            "absences": absences[day, home] - absences[day, away],
        }
        margin = sum(parts.values())
        total = scoring[day, home] + scoring[day, away] + scoring[day, -1]
        return Forecasts(
            ndtr(margin / parameters["margin_sd_points"]), np.zeros(len(day)), margin, total, parts
        )

    is_last = grid[roster.day] == days[-1]
    snapshot, team = roster.snapshot[is_last], roster.team[is_last]
    ids, minutes, names = form.ids[form.player[snapshot]], form.minutes[snapshot], np.array(evidence.teams)
    value = form.traits[snapshot] @ weights[-1] * minutes / 36
    return Ratings(
        rating=rating,
        games=running_total(np.tile(known, 2), np.append(home, away), 1.0, days, teams).astype(np.int64),
        is_ranked=np.ones(rating.shape, bool),
        forecast=forecast,
        rating_sd=np.sqrt(variance[:, :teams]),
        details={
            "offence": (rating + tilt) / 2,
            "defence": (rating - tilt) / 2,
            "full_strength_rating": strong,
            "home_advantage": np.repeat(effects[:, :1], teams, axis=1),
        },
        players=pd.DataFrame({"player": ids, "team": team, "minutes": minutes, "value_points": value}),
        state={
            "teams": names,
            "ratings": strong[-1],
            "effects": mean[-1, teams:],
            "player_ids": ids,
            "player_teams": names[team],
            "player_tallies": form.tally[snapshot],
        },
    )
