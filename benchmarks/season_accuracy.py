"""Scores past season odds against what happened, or tunes `Dynamics` on the seasons up to 2018-19.

Run as `python -m benchmarks.season_accuracy [--tune]`, after `rankings import` of the reference data and
`rankings rate --league nba`. It publishes nothing.
"""

from collections.abc import Iterable
from dataclasses import asdict, replace
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd
import typer
from scipy.optimize import minimize, minimize_scalar

from ranking_core.jobs.ratings import ratings_on
from ranking_core.jobs.session import open_database
from ranking_core.jobs.simulate import strengths_of
from ranking_core.leagues import NBA
from ranking_core.leagues.nba_formats import Format, format_of
from ranking_core.season import market
from ranking_core.season.arrays import Ints
from ranking_core.season.simulation import Odds, simulate
from ranking_core.season.situation import WINS_FOR_A_SERIES, Situation, situation_on
from ranking_core.season.strengths import Dynamics, Strengths
from ranking_core.season.tables import odds_table
from ranking_core.settings import Settings, load_settings
from ranking_core.store.database import Database
from ranking_core.store.evidence import read_evidence
from ranking_core.store.season_odds import read_games, read_title_odds

SCORED_SEASONS = (2016, 2017, 2018, 2019, 2021, 2022, 2023, 2024)
TUNING_SEASONS = (2010, 2011, 2013, 2014, 2015, 2016, 2017, 2018, 2019)
TUNING_SHARES = (0, 0.1, 0.25, 0.5, 0.7, 0.85)
SIMULATED_SEASONS = 50_000
CALIBRATION_BINS = (0, 0.05, 0.25, 0.5, 0.75, 0.95, 1)


class Case(NamedTuple):
    """One morning, and how its season ended."""

    situation: Situation
    strengths: Strengths
    wins: Ints
    rounds: Ints
    """How many rounds each team reached, counting the title as a fifth."""


class History(NamedTuple):
    database: Database
    settings: Settings

    def morning(self, season: int, share_played: float) -> date:
        games = read_games(self.database, season).query("stage == 'regular'")
        day: date = games["game_date"].quantile(share_played, interpolation="lower").date()
        return day + timedelta(days=share_played == 1)

    def case(self, day: date, rules: Format) -> Case:
        season = NBA.season_of(day)
        games = read_games(self.database, season)
        end = situation_on(NBA.last_day(season), rules, games)
        series = end.playoffs.wins_over
        rounds = (series + series.T).any(axis=1) + (series == WINS_FOR_A_SERIES).sum(axis=1)
        strengths = strengths_of(rules, *ratings_on(self.database, self.settings, NBA, "power", day), day)
        return Case(situation_on(day, rules, games), strengths, end.played.wins[:, 0].astype(int), rounds)

    def scored(self, day: date) -> pd.DataFrame:
        """The odds as `rankings simulate` would publish them, with the outcomes."""
        rules = format_of(NBA.season_of(day))
        case = self.case(day, rules)
        odds = simulate(case.situation, case.strengths, SIMULATED_SEASONS)
        table = odds_table(rules, odds)
        prices = read_title_odds(self.database, day).set_index("team")["title_odds"]
        totals = np.arange(odds.wins.shape[1])
        is_in_range = (totals >= table[["wins_low"]].to_numpy()) & (totals <= table[["wins_high"]].to_numpy())
        return table.assign(
            season=NBA.season_of(day),
            wins=case.wins,
            rounds=case.rounds,
            range_probability=(odds.wins * is_in_range).sum(axis=1),
            market=table["team"].map(market.title_chances(prices)),
        )

    def priced_days(self, season: int) -> list[date]:
        futures = read_evidence(self.database, NBA, season).futures.dropna(subset="title_odds")
        return sorted(set(futures["date"].dt.date))


def _wins_and_playoffs(odds: pd.DataFrame) -> dict[str, float]:
    return {
        "teams": len(odds),
        "range should cover": odds["range_probability"].mean(),
        "range covered": odds["wins"].between(odds["wins_low"], odds["wins_high"]).mean(),
        "range width": (odds["wins_high"] - odds["wins_low"]).mean(),
        "wins RMSE": ((odds["expected_wins"] - odds["wins"]) ** 2).mean() ** 0.5,
        "playoff Brier": ((odds["playoff_probability"] - (odds["rounds"] > 0)) ** 2).mean(),
    }


def _titles(odds: pd.DataFrame) -> dict[str, float]:
    champions = odds[odds["rounds"] == 5]
    chances = champions[["title_probability", "market"]].clip(lower=0.5 / SIMULATED_SEASONS)
    ours, theirs = (-chances.map(np.log).groupby(champions["season"]).mean()).to_numpy().T
    return {
        "dates": len(champions),
        "log score": ours.mean(),
        "bookmakers": theirs.mean(),
        "standard error of the gap": (ours - theirs).std(ddof=1) / len(ours) ** 0.5,
    }


def _calibration(odds: pd.DataFrame) -> pd.DataFrame:
    bins = pd.cut(odds["playoff_probability"], CALIBRATION_BINS, include_lowest=True)
    grouped = odds.assign(made=odds["rounds"] > 0).groupby(bins)
    return grouped.agg(teams=("made", "size"), said=("playoff_probability", "mean"), made=("made", "mean"))


def report(history: History) -> None:
    def scored(days: Iterable[date]) -> pd.DataFrame:
        return pd.concat(map(history.scored, days), ignore_index=True)

    opening, middle = (scored(history.morning(s, share) for s in SCORED_SEASONS) for share in (0, 0.5))
    later = scored(
        day for s in SCORED_SEASONS for day in history.priced_days(s) if day > history.morning(s, 0)
    )
    for title, measure, tables in (
        ("Wins and playoffs", _wins_and_playoffs, {"opening night": opening, "mid-season": middle}),
        ("Title (lower is better)", _titles, {"opening night": opening, "later priced dates": later}),
    ):
        rows = {
            (name, span): measure(odds[odds["season"] >= first])
            for name, odds in tables.items()
            for span, first in (("all", 0), ("after tuning", max(TUNING_SEASONS) + 1))
        }
        print(title, pd.DataFrame(rows).T.round(3).to_string(), sep="\n", end="\n\n")
    calibration = pd.concat(
        {"opening night": _calibration(opening), "mid-season": _calibration(middle)}, axis=1
    )
    print("Calibration of playoff odds", calibration.round(3).to_string(), sep="\n")


def _wins_loss(case: Case, odds: Odds) -> float:
    """The log score of a normal with the simulated mean and variance, which few seasons estimate well."""
    totals = np.arange(odds.wins.shape[1])
    mean = odds.wins @ totals
    variance = odds.wins @ totals**2 - mean**2
    return float(np.mean((case.wins - mean) ** 2 / variance + np.log(variance)) / 2)


def _rounds_loss(case: Case, odds: Odds) -> float:
    exactly = -np.diff(odds.rounds, axis=1, prepend=1, append=0)
    return float(-np.log(exactly[np.arange(len(exactly)), case.rounds] + 1e-3).mean())


def tune(history: History) -> None:
    """Earlier seasons are played under 2015-16's rules, which change no win total and few pairings."""
    cases = [
        history.case(history.morning(season, share), format_of(2016))
        for season in TUNING_SEASONS
        for share in TUNING_SHARES
    ]
    start = asdict(Dynamics())
    del start["postseason_stretch"]

    def dynamics_at(steps: Iterable[float]) -> Dynamics:
        return Dynamics(**{name: start[name] * np.exp(step) for name, step in zip(start, steps, strict=True)})

    def wins_loss(steps: Iterable[float]) -> float:
        runs = (simulate(*case[:2], 500, dynamics_at(steps), seed) for seed, case in enumerate(cases))
        return float(np.mean(list(map(_wins_loss, cases, runs))))

    bounds = [(-2, np.log(1 / value) if name == "kept_per_100_days" else 2) for name, value in start.items()]
    options = {"maxfev": 90, "initial_tr_radius": 0.3, "final_tr_radius": 0.02}
    tuned = dynamics_at(
        minimize(wins_loss, np.zeros(len(start)), method="COBYQA", bounds=bounds, options=options).x
    )

    cases += [history.case(history.morning(season, 1), format_of(2016)) for season in TUNING_SEASONS]

    def rounds_loss(stretch: float) -> float:
        dynamics = replace(tuned, postseason_stretch=stretch)
        return float(np.mean([_rounds_loss(case, simulate(*case[:2], 5_000, dynamics)) for case in cases]))

    stretch = minimize_scalar(rounds_loss, bounds=(0.7, 2), method="bounded", options={"xatol": 0.05}).x
    for name, value in asdict(replace(tuned, postseason_stretch=stretch)).items():
        print(f"{name} = {value:.2f}")


def main(is_tuning: bool = typer.Option(False, "--tune", help="Fit the dynamics instead.")) -> None:
    settings = load_settings()
    with open_database(settings) as database:
        (tune if is_tuning else report)(History(database, settings))


if __name__ == "__main__":
    typer.run(main)
