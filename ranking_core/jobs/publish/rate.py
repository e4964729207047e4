"""Publishes ratings and forecasts. A night and a replay of history are the same call with another span."""

import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ranking_core.jobs.clock import Clock, check_span, clock_for
from ranking_core.jobs.progress import progress
from ranking_core.jobs.publish import checks
from ranking_core.jobs.publish.raters import Rater, raters_for, states_at
from ranking_core.jobs.session import open_database
from ranking_core.leagues import League, chosen_methods
from ranking_core.leagues.evidence import Days, Evidence, as_days
from ranking_core.methods.core.method import Ratings, State
from ranking_core.methods.core.tables import forecast_rows, rating_rows
from ranking_core.settings import Settings
from ranking_core.store.database import Database
from ranking_core.store.facts.evidence import first_own_season, read_evidence, stored_seasons
from ranking_core.store.results import ratings as results
from ranking_core.store.results.changes import mark_rated, read_backlog
from ranking_core.store.results.scorecard import refresh_scorecard

log = logging.getLogger(__name__)

DAYS_AHEAD = {"basketball": 7, "cricket": 0}
"""How far ahead games are forecast. No source gives cricket's fixtures."""


def rate_night(settings: Settings, league: League, as_of: date | None = None) -> Counter[str]:
    """Rates `as_of` and each earlier date that is missing or out of date, and extends the track record."""
    clock = clock_for(settings, as_of)
    return _rate(settings, league, league.methods, None, clock.as_of, clock if clock.is_live else None)


def rate_span(
    settings: Settings,
    league: League,
    first: date | None = None,
    last: date | None = None,
    methods: Sequence[str] | None = None,
) -> Counter[str]:
    """Writes what the nights from `first` to `last` would have written, but no live forecast.

    Without `first` it begins at the first date that is missing or out of date.
    """
    last = clock_for(settings, last).as_of
    check_span(first, last)
    return _rate(settings, league, methods or league.methods, first, last, None)


def rate_leagues(
    settings: Settings,
    leagues: Sequence[League],
    first: date | None = None,
    last: date | None = None,
    methods: list[str] | None = None,
) -> None:
    """`rate_span` for each league that has any of the methods. One that fails holds up no other."""
    pairs, failures = chosen_methods(leagues, methods), []
    for league in leagues:
        if chosen := [name for its_league, name in pairs if its_league == league]:
            try:
                rate_span(settings, league, first, last, chosen)
            except checks.CheckError as error:
                failures.append(str(error))
    if failures:
        raise checks.CheckError("\n".join(failures))


def _rate(
    settings: Settings,
    league: League,
    methods: Sequence[str],
    first: date | None,
    last: date,
    live: Clock | None,
) -> Counter[str]:
    """One transaction, so that a reader sees all of it or none. Gives the rows written, by kind."""
    # The matrices are small: threads only get in each other's way.
    with open_database(settings) as database, ExitStack() as locks, threadpool_limits(1):
        methods = sorted(set(map(league.method_named, methods)))
        for method in methods:
            locks.enter_context(database.lock(f"rate {league.name} {method}"))
        raters = raters_for(database, settings, league, methods)
        backlog, seasons = read_backlog(database, league), stored_seasons(database, league)
        if not seasons or league.first_day(seasons[0]) > last:
            log.info("%s: nothing is loaded up to %s, so there is nothing to rate", league.name, last)
            return Counter()
        first = first or min(backlog.first_day, last)
        opening = min(league.first_day(first_own_season(database, league) or seasons[0]), last)
        publication = _Publication(database, league, raters, max(first, opening), last)
        try:
            with database.transaction():
                publication.write()
                if live:
                    publication.written["live forecasts"] = results.add_live_predictions(
                        database, league, live.today, live.now
                    )
                if len(raters) == len(league.methods):
                    mark_rated(database, league, backlog, first, last)
                    results.record_publication(database, league, last)
                refresh_scorecard(database, league, publication.first, last)
        except checks.CheckError as error:
            results.record_refusal(database, league, str(error))
            raise checks.CheckError(
                f"{league.name} was not published, and the last rankings stay: {error}."
            ) from None
    counts = ", ".join(f"{count:,} {kind}" for kind, count in publication.written.items() if count)
    log.info("%s from %s to %s: %s", league.name, publication.first, last, counts or "no input changed")
    return publication.written


@dataclass
class _Publication:
    database: Database
    league: League
    raters: list[Rater]
    first: date
    last: date
    written: Counter[str] = field(default_factory=Counter)

    def write(self) -> None:
        seasons = range(self.league.season_of(self.first), self.league.season_of(self.last) + 1)
        states = states_at(self.database, self.league, self.raters, seasons[0])
        results.clear_results(self.database, self.league, list(states), self.first, self.last)
        with progress(f"rating {self.league.name}", len(seasons)) as advance:
            for season in seasons:
                evidence = read_evidence(self.database, self.league, season)
                evidence = evidence.as_of(self.last) if season == seasons[-1] else evidence
                checks.check_games(evidence)
                for rater in self.raters:
                    if rater.method.carries_state:
                        results.save_state(self.database, self.league, rater.name, season, states[rater.name])
                    states[rater.name] = self._write_season(rater, evidence, states[rater.name])
                advance()

    def _write_season(self, rater: Rater, evidence: Evidence, state: State) -> State:
        """Gives the state for the next season."""
        first, last = np.datetime64(self.first), np.datetime64(self.last)
        is_last_season = last < evidence.next_first_day
        input_days = rater.table_days(evidence)
        table_days = input_days[(input_days >= first) & (input_days <= last)]
        games = self._games_to_forecast(rater, evidence)
        forecast_days = np.minimum(as_days(games["game_date"]), last)
        # The default method's last two tables are compared, even where only one is to be written.
        is_default = rater.name == self.league.methods[0]
        compared = input_days[input_days <= last][-2:] if is_default and is_last_season else input_days[:0]
        days = np.unique(np.concatenate([table_days, forecast_days, compared]))
        if is_last_season:
            days = np.union1d(days, last) if len(days) else days
        elif rater.method.carries_state:
            days = np.union1d(days, evidence.next_first_day)

        for stretch, ratings in rater.rate(evidence, days, state):
            tables = rating_rows(evidence, stretch, ratings, np.isin(stretch, table_days))
            forecasts = forecast_rows(evidence, stretch, ratings, games[np.isin(forecast_days, stretch)])
            checks.check_rows(evidence, rater.name, tables, forecasts)
            if len(compared) == 2 and np.isin(compared, stretch).all():
                checks.check_jump(
                    rater.name, *(rating_rows(evidence, stretch, ratings, stretch == day) for day in compared)
                )
            results.add_results(self.database, self.league, rater.name, tables, forecasts)
            self.written.update(ratings=len(tables), forecasts=len(forecasts))
            if len(table_days):
                self._write_players(evidence, stretch, ratings)
            state = ratings.state
        return state

    def _games_to_forecast(self, rater: Rater, evidence: Evidence) -> pd.DataFrame:
        games, game_days = evidence.schedule, as_days(evidence.schedule["game_date"])
        horizon = np.datetime64(self.last) + DAYS_AHEAD[self.league.sport]
        is_due = (game_days >= np.datetime64(self.first)) & (game_days <= horizon)
        if (game_days[is_due] > np.datetime64(self.last)).any():
            newer = results.forecast_after(self.database, self.league, rater.name, self.last, horizon.item())
            is_due &= ~games["game_id"].isin(newer).to_numpy()
        return games[is_due]

    def _write_players(self, evidence: Evidence, days: Days, ratings: Ratings) -> None:
        if ratings.players is not None:
            players = ratings.players.rename(columns={"player": "player_id"})
            values = players.assign(team=np.array(evidence.teams)[players["team"].to_numpy(dtype=int)])
            as_of = min(days[-1].item(), self.last)
            results.replace_player_values(
                self.database, values[["player_id", "team", "minutes", "value_points"]], as_of
            )
