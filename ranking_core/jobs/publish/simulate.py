"""Plays out a season from `power`, and publishes the standings and the odds."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri
from threadpoolctl import threadpool_limits

from ranking_core.errors import InputError
from ranking_core.jobs.clock import check_span
from ranking_core.jobs.context import Context
from ranking_core.jobs.progress import progress
from ranking_core.jobs.publish.raters import ratings_by_day
from ranking_core.leagues import League
from ranking_core.leagues.evidence import Evidence
from ranking_core.leagues.rules import SeasonFormat
from ranking_core.methods.core.method import Fixtures, Forecasts, Ratings
from ranking_core.simulation import market, tables
from ranking_core.simulation.odds import Forecast, forecast
from ranking_core.simulation.postseason.tables import bracket_table, series_table
from ranking_core.simulation.simulation import World, check_seasons
from ranking_core.simulation.situation import (
    IncompleteScheduleError,
    Situation,
    UnsupportedSeasonError,
    format_to_simulate,
    situation_on,
)
from ranking_core.simulation.strengths import Strengths
from ranking_core.store.database import Database
from ranking_core.store.results import season_odds as store

log = logging.getLogger(__name__)

SEASONS = 40_000
MOST_THREADS = 4
"""Mornings that are played at once. NumPy frees the interpreter for most of the work."""


@dataclass(frozen=True, eq=False)
class Simulated:
    as_of: date
    season: int
    season_format: SeasonFormat
    seasons: int
    is_postseason: bool
    tables: dict[str, pd.DataFrame]
    """By the names under which they are published."""

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The standings and the odds, a row per team, by seeding group and place."""
        table = self.tables["standings"].merge(self.tables["season_odds"].drop(columns="computed_on"))
        rows: list[Any] = table.astype(object).where(table.notna(), None).to_dict("records")
        return [{"as_of": self.as_of, "season": self.season} | row for row in rows]


class Skipped(NamedTuple):
    reason: str
    is_fault: bool = False
    """The season's games cannot be right."""


def simulate(
    context: Context, league: League, seasons: int = SEASONS, publishes: bool = True
) -> Simulated | Skipped:
    """Running it again changes nothing. A season's last odds are those of the morning after its title.

    Raises `UnsupportedSeasonError` for a season with other rules.
    """
    check_seasons(seasons)
    [(_, outcome)] = _simulate_season(context, league, [context.clock.as_of], seasons, publishes)
    return outcome


def simulate_span(
    context: Context, league: League, first: date, seasons: int = SEASONS
) -> Simulated | Skipped:
    """Fills in history: the ends of the span, and each morning after a game. Gives the latest published.

    A season that cannot be simulated is passed over.
    """
    last = context.clock.as_of
    check_span(first, last)
    check_seasons(seasons)
    days = sorted({first, *store.mornings_after_games(context.database, league, first, last), last})
    outcomes = simulate_days(context, league, days, seasons).values()
    for skipped in dict.fromkeys(outcome for outcome in outcomes if isinstance(outcome, Skipped)):
        log.log(logging.WARNING if skipped.is_fault else logging.INFO, "%s", skipped.reason)
    published = [outcome for outcome in outcomes if isinstance(outcome, Simulated)]
    return published[-1] if published else Skipped(f"No season from {first} to {last} can be simulated.")


def simulate_days(
    context: Context, league: League, days: list[date], seasons: int = SEASONS
) -> dict[date, Simulated | Skipped]:
    """`days` ascend. Once a season is skipped, or has its champion, its later days have the same outcome."""
    outcomes: dict[date, Simulated | Skipped] = {}
    with progress("simulating", len(days)) as advance:
        for _, group in groupby(days, league.season_of):
            its_days = list(group)
            try:
                for day, outcome in _simulate_season(context, league, its_days, seasons, publishes=True):
                    outcomes[day] = outcome
                    advance()
            except InputError as error:
                skipped = Skipped(str(error), is_fault=not isinstance(error, UnsupportedSeasonError))
                outcomes |= {day: skipped for day in its_days if day not in outcomes}
    return outcomes


def _simulate_season(
    context: Context, league: League, days: list[date], seasons: int, publishes: bool
) -> Iterator[tuple[date, Simulated | Skipped]]:
    """For days of one season, which `power` rates in one pass."""
    database, season = context.database, league.season_of(days[0])
    season_format = format_to_simulate(league, season)
    threads = min(os.process_cpu_count() or 1, MOST_THREADS)
    with database.lock(f"simulate {league.name}"), threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        games = store.read_games(database, league, season)
        try:
            situations = {day: situation_on(day, season_format, games) for day in days}
        except IncompleteScheduleError as error:
            reason = (
                f"No season odds as of {days[0]}: {error}. They need the whole schedule, which a nightly "
                "run fetches once the league has published it. Earlier odds are kept."
            )
            yield from ((day, Skipped(reason)) for day in days)
            return
        mornings = defaultdict[date, list[date]](list)
        for day, situation in situations.items():
            mornings[situation.title_won_on + timedelta(days=1) if situation.title_won_on else day].append(
                day
            )
        worlds = {
            as_of: World(
                situations[mornings[as_of][0]], strengths_of(season_format, evidence, ratings, as_of, row)
            )
            for as_of, evidence, ratings, row in ratings_by_day(context, league, "power", list(mornings))
        }
        forecasts = pool.map(partial(forecast, seasons=seasons), worlds.values(), buffersize=threads)
        for (as_of, (situation, *_)), found in zip(worlds.items(), forecasts, strict=True):
            published = _tables(context, league, as_of, situation, found, seasons)
            if publishes:
                store.publish(database, league, as_of, published)
            outcome = Simulated(as_of, season, season_format, seasons, situation.is_regular_over, published)
            yield from ((day, outcome) for day in mornings[as_of])


def _tables(
    context: Context, league: League, as_of: date, situation: Situation, found: Forecast, seasons: int
) -> dict[str, pd.DataFrame]:
    odds, pairings, stakes = found
    by_team = _with_market(context.database, league, as_of, tables.odds_table(situation.season_format, odds))
    return {
        "standings": tables.standings_table(situation),
        "season_odds": by_team.assign(simulated_seasons=seasons, computed_on=context.clock.today),
        "seed_odds": tables.seed_table(situation.season_format, odds),
        "importance": tables.importance_table(situation, as_of, stakes),
        "bracket": bracket_table(situation, pairings) if pairings else pd.DataFrame(),
        "series_odds": series_table(situation, pairings) if pairings else pd.DataFrame(),
    }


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
    gaps = abs(regular.parts["teams"]).sum()
    exact = Strengths(
        outlook=ratings.outlook(row, np.arange(days_left.days + 1))[:, team],
        rating_sd=rating_sd,
        home_advantage=regular.parts["home"],
        postseason_home_advantage=postseason.parts["home"],
        # The simulation draws the ratings' errors itself, so they come out of the forecasts' spread.
        game_sd=float(np.sqrt(max(forecast_sd**2 - 2 * np.mean(rating_sd**2), forecast_sd**2 / 2))),
        postseason_stretch=float(abs(postseason.parts["teams"]).sum() / gaps) if gaps else 1.0,
    )
    # Rounded, so that a morning's odds do not depend on which other mornings were rated with it.
    return Strengths._make(round(part, 4) if isinstance(part, float) else np.round(part, 4) for part in exact)


def _with_market(database: Database, league: League, as_of: date, odds: pd.DataFrame) -> pd.DataFrame:
    prices = store.read_title_odds(database, league, as_of).set_index("team")
    priced_on = prices["date"].max().date() if len(prices) else None
    last_game = store.last_postseason_game(database, league, as_of)
    current = prices if priced_on and market.is_current(priced_on, as_of, last_game) else prices[:0]
    return odds.assign(
        market_title_probability=odds["team"].map(market.title_chances(current["title_odds"])),
        market_date=priced_on,
    )
