"""Plays out a season from `power`, and publishes the standings and the odds."""

import logging
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from ranking_core.errors import InputError
from ranking_core.jobs.clock import check_span
from ranking_core.jobs.context import Context
from ranking_core.jobs.progress import progress
from ranking_core.jobs.publish.raters import ratings_on
from ranking_core.leagues import League
from ranking_core.leagues.evidence import Evidence
from ranking_core.leagues.rules import SeasonFormat
from ranking_core.methods.core.method import Fixtures, Forecasts, Ratings
from ranking_core.simulation import market, simulation, tables
from ranking_core.simulation.situation import (
    IncompleteScheduleError,
    UnsupportedSeasonError,
    format_to_simulate,
    situation_on,
)
from ranking_core.simulation.strengths import Strengths
from ranking_core.store.database import Database
from ranking_core.store.results import season_odds as store

log = logging.getLogger(__name__)

SEASONS = 50_000


class Published(NamedTuple):
    as_of: date
    season_format: SeasonFormat
    rows: list[dict[str, Any]]
    """The standings and the odds, a row per team, by seeding group and place."""


class Skipped(NamedTuple):
    reason: str
    is_fault: bool = False
    """The season's games cannot be right."""


def simulate(context: Context, league: League, seasons: int = SEASONS) -> Published | Skipped:
    """Running it again changes nothing. A season's last odds are those of the morning after its title.

    Raises `UnsupportedSeasonError` for a season with other rules.
    """
    simulation.check_seasons(seasons)
    database, as_of = context.database, context.clock.as_of
    season = league.season_of(as_of)
    season_format = format_to_simulate(league, season)
    with database.lock(f"simulate {league.name}"):
        try:
            situation = situation_on(as_of, season_format, store.read_games(database, league, season))
        except IncompleteScheduleError as error:
            return Skipped(
                f"No season odds as of {as_of}: {error}. They need the whole schedule, which a nightly "
                "run fetches once the league has published it. Earlier odds are kept."
            )
        if situation.title_won_on:
            as_of = situation.title_won_on + timedelta(days=1)
        evidence, ratings = ratings_on(context, league, "power", as_of)
        odds = simulation.simulate(situation, strengths_of(season_format, evidence, ratings, as_of), seasons)
        by_team = _with_market(database, league, as_of, tables.odds_table(season_format, odds))
        published = {
            "standings": tables.standings_table(situation),
            "season_odds": by_team.assign(simulated_seasons=seasons, computed_on=context.clock.today),
            "seed_odds": tables.seed_table(season_format, odds),
        }
        store.publish(database, league, as_of, published)
        rows = store.read_published(database, league, as_of)
    rows.sort(key=lambda row: (season_format.groups[row["team"]], row["place"]))
    return Published(as_of, season_format, rows)


def simulate_span(
    context: Context, league: League, first: date, seasons: int = SEASONS
) -> Published | Skipped:
    """Fills in history: the ends of the span, and each morning after a game. Gives the latest published.

    A season that cannot be simulated is passed over.
    """
    last = context.clock.as_of
    check_span(first, last)
    simulation.check_seasons(seasons)
    days = sorted({first, *store.mornings_after_games(context.database, league, first, last), last})
    outcomes = simulate_days(context, league, days, seasons).values()
    for skipped in dict.fromkeys(outcome for outcome in outcomes if isinstance(outcome, Skipped)):
        log.log(logging.WARNING if skipped.is_fault else logging.INFO, "%s", skipped.reason)
    published = [outcome for outcome in outcomes if isinstance(outcome, Published)]
    return published[-1] if published else Skipped(f"No season from {first} to {last} can be simulated.")


def simulate_days(
    context: Context, league: League, days: list[date], seasons: int = SEASONS
) -> dict[date, Published | Skipped]:
    """Once a season is skipped, or has its champion, its later days have the same outcome."""
    outcomes: dict[date, Published | Skipped] = {}
    final: dict[int, Published | Skipped] = {}
    with progress("simulating", len(days)) as advance:
        for day in days:
            season = league.season_of(day)
            outcomes[day] = outcome = final.get(season) or _attempt(
                replace(context, clock=replace(context.clock, as_of=day)), league, seasons
            )
            if isinstance(outcome, Skipped) or outcome.as_of < day:
                final[season] = outcome
            advance()
    return outcomes


def _attempt(context: Context, league: League, seasons: int) -> Published | Skipped:
    try:
        return simulate(context, league, seasons)
    except UnsupportedSeasonError as error:
        return Skipped(str(error))
    except InputError as error:
        return Skipped(str(error), is_fault=True)


def strengths_of(
    season_format: SeasonFormat, evidence: Evidence, ratings: Ratings, day: date, row: int = -1
) -> Strengths:
    """From the `row` of `ratings` that is as of `day`.

    Home advantage and the noise in a game are read off the method's own forecasts, in which each team
    hosts one other.
    """
    assert ratings.rating_sd is not None
    assert ratings.outlook is not None
    team = np.array([evidence.teams.index(code) for code in season_format.teams])
    rating_sd, days_left = ratings.rating_sd[row, team], evidence.league.last_day(evidence.season) - day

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
        outlook=ratings.outlook(row, np.arange(days_left.days + 1))[:, team],
        rating_sd=rating_sd,
        home_advantage=regular.parts["home"],
        postseason_home_advantage=postseason.parts["home"],
        # The simulation draws the ratings' errors itself, so they come out of the forecasts' spread.
        game_sd=float(np.sqrt(max(forecast_sd**2 - 2 * np.mean(rating_sd**2), forecast_sd**2 / 2))),
    )


def _with_market(database: Database, league: League, as_of: date, odds: pd.DataFrame) -> pd.DataFrame:
    prices = store.read_title_odds(database, league, as_of).set_index("team")
    priced_on = prices["date"].max().date() if len(prices) else None
    last_game = store.last_postseason_game(database, league, as_of)
    current = prices if priced_on and market.is_current(priced_on, as_of, last_game) else prices[:0]
    return odds.assign(
        market_title_probability=odds["team"].map(market.title_chances(current["title_odds"])),
        market_date=priced_on,
    )
