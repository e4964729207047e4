"""Plays out the NBA's season from `power`, and publishes the standings and the odds."""

import logging
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from ranking_core.jobs.clock import check_span
from ranking_core.jobs.progress import progress
from ranking_core.jobs.publish.raters import ratings_on
from ranking_core.jobs.session import open_database
from ranking_core.leagues import NBA
from ranking_core.leagues.evidence import Evidence
from ranking_core.leagues.nba_formats import Format, UnsupportedSeasonError, format_of
from ranking_core.methods.core.method import Fixtures, Forecasts, Ratings
from ranking_core.settings import Settings
from ranking_core.simulation import market, simulation, tables
from ranking_core.simulation.situation import IncompleteScheduleError, situation_on
from ranking_core.simulation.strengths import Strengths
from ranking_core.store.database import Database
from ranking_core.store.results import season_odds as store

__all__ = ["Published", "Skipped", "UnsupportedSeasonError", "simulate", "simulate_span", "strengths_of"]

log = logging.getLogger(__name__)


class Published(NamedTuple):
    as_of: date
    rows: list[dict[str, Any]]
    """The standings and the odds, a row per team, by conference and place."""


class Skipped(NamedTuple):
    reason: str


def simulate(settings: Settings, as_of: date, seasons: int = 50_000) -> Published | Skipped:
    """Running it again changes nothing. A season's last odds are those of the morning after its title.

    Raises `UnsupportedSeasonError` for a season with other rules.
    """
    simulation.check_seasons(seasons)
    season = NBA.season_of(as_of)
    rules = format_of(season)
    with open_database(settings) as database, database.lock("simulate"):
        games = store.read_games(database, season)
        try:
            situation = situation_on(as_of, rules, games)
        except IncompleteScheduleError as error:
            return Skipped(
                f"No season odds as of {as_of}: {error}. They need the whole schedule, which a nightly "
                "run fetches once the league has published it. Earlier odds are kept."
            )
        if situation.title_won_on:
            as_of = situation.title_won_on + timedelta(days=1)

        evidence, ratings = ratings_on(database, settings, NBA, "power", as_of)
        odds = simulation.simulate(situation, strengths_of(rules, evidence, ratings, as_of), seasons)
        standings = tables.standings_table(situation)
        by_team = _with_market(database, as_of, tables.odds_table(rules, odds)).assign(
            simulated_seasons=seasons
        )
        by_seed = tables.seed_table(rules, odds)
        store.publish(database, as_of, {"standings": standings, "season_odds": by_team, "seed_odds": by_seed})
        return Published(as_of, store.read_published(database, as_of))


def simulate_span(settings: Settings, first: date, last: date, seasons: int = 50_000) -> Published | Skipped:
    """Fills in history: the ends of the span, and each morning after a game. Gives the latest published.

    A season that cannot be simulated is passed over.
    """
    check_span(first, last)
    with open_database(settings) as database:
        days = sorted({first, *store.mornings_after_games(database, first, last), last})
    published: Published | None = None
    passed_over: dict[int, Skipped] = {}
    with progress("simulating", len(days)) as advance:
        for day in days:
            if (season := NBA.season_of(day)) not in passed_over:
                try:
                    outcome = simulate(settings, day, seasons)
                except UnsupportedSeasonError as error:
                    outcome = Skipped(str(error))
                if isinstance(outcome, Published):
                    published = outcome
                else:
                    passed_over[season] = outcome
                    log.info("%s", outcome.reason)
            advance()
    return published or Skipped(f"No season from {first} to {last} can be simulated.")


def strengths_of(rules: Format, evidence: Evidence, ratings: Ratings, day: date, row: int = -1) -> Strengths:
    """From the `row` of `ratings` that is as of `day`.

    Home advantage and the noise in a game are read off the method's own forecasts, in which each team
    hosts one other.
    """
    assert ratings.rating_sd is not None
    team = np.array([evidence.teams.index(code) for code in rules.teams])
    rating, rating_sd = ratings.rating[row, team], ratings.rating_sd[row, team]

    def hosting(is_postseason: bool) -> Forecasts:
        rows, days = np.full(len(team), row % len(ratings.rating)), np.full(len(team), np.datetime64(day))
        is_neutral = np.zeros(len(team), bool)
        return ratings.forecast(
            Fixtures(rows, days, team, np.roll(team, 1), is_neutral, is_neutral | is_postseason)
        )

    regular, postseason = hosting(is_postseason=False), hosting(is_postseason=True)
    assert regular.home_margin is not None
    forecast_sd = np.linalg.norm(regular.home_margin) / np.linalg.norm(ndtri(regular.home_win_probability))
    return Strengths(
        rating=rating,
        full_strength_rating=ratings.details["full_strength_rating"][row, team],
        rating_sd=rating_sd,
        home_advantage=regular.parts["home"],
        postseason_home_advantage=postseason.parts["home"],
        # The simulation draws the ratings' errors itself, so they come out of the forecasts' spread.
        game_sd=float(np.sqrt(max(forecast_sd**2 - 2 * np.mean(rating_sd**2), forecast_sd**2 / 2))),
    )


def _with_market(database: Database, as_of: date, odds: pd.DataFrame) -> pd.DataFrame:
    prices = store.read_title_odds(database, as_of).set_index("team")
    return odds.assign(
        market_title_probability=odds["team"].map(market.title_chances(prices["title_odds"])),
        market_date=prices["date"].max().date() if len(prices) else None,
    )
