"""Publishes ratings and forecasts. A night and a replay of history are the same call with another span."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ranking_core.jobs.clock import check_span
from ranking_core.jobs.context import Context
from ranking_core.jobs.ingest.preference import follow_preference
from ranking_core.jobs.progress import progress
from ranking_core.jobs.publish import checks
from ranking_core.jobs.publish.early_forecasts import forecast_early
from ranking_core.jobs.publish.raters import Rater, can_be_rated, raters_for, setting_overrides, states_at
from ranking_core.leagues import League, chosen_methods
from ranking_core.leagues.evidence import DAY, Evidence, as_days
from ranking_core.leagues.method_names import built_in_methods
from ranking_core.leagues.teams import LAST_SEASON
from ranking_core.methods import method_of
from ranking_core.methods.core.method import State
from ranking_core.methods.core.tables import forecast_rows, player_rows, rating_rows
from ranking_core.simulation.postseason.needless import needless_games
from ranking_core.store.database import Database
from ranking_core.store.facts.evidence import first_own_season, read_evidence, stored_seasons
from ranking_core.store.results import ratings as results
from ranking_core.store.results.changes import EARLIEST_DAY, mark_changed, mark_rated, read_backlog
from ranking_core.store.results.scorecard import refresh_scorecard

log = logging.getLogger(__name__)

DAYS_AHEAD = 7
"""How far ahead games are forecast, in a league that has fixtures."""
PLAYERS_METHOD = "power"
"""A league has one table of players, so only this method's are published."""


def rate_night(context: Context, leagues: Sequence[League]) -> None:
    """Rates the context's date and each one before that is out of date, and extends the track record."""
    _each_apart(leagues, lambda league: _rate(context, league, league.methods, None, context.clock.is_live))


def rate_span(
    context: Context, league: League, first: date | None = None, methods: Sequence[str] | None = None
) -> Counter[str]:
    """Writes what the nights from `first` to the context's date would have written, but no live forecast.

    Without `first` it begins at the first date that is missing or out of date.
    """
    check_span(first, context.clock.as_of)
    return _rate(context, league, methods or league.methods, first, is_live=False)


def rate_leagues(
    context: Context, leagues: Sequence[League], first: date | None = None, methods: list[str] | None = None
) -> None:
    """`rate_span` for each league that has any of the methods."""
    chosen: dict[League, list[str]] = {}
    for league, name in chosen_methods(leagues, methods):
        chosen.setdefault(league, []).append(name)
    _each_apart(list(chosen), lambda league: rate_span(context, league, first, chosen[league]))


def _each_apart(leagues: Sequence[League], rate: Callable[[League], object]) -> None:
    """A league that fails a check holds up no other."""
    failures = []
    for league in leagues:
        try:
            rate(league)
        except checks.CheckError as error:
            failures.append(str(error))
    if failures:
        raise checks.CheckError("\n".join(failures))


def _rate(
    context: Context, league: League, methods: Sequence[str], first: date | None, is_live: bool
) -> Counter[str]:
    """One transaction, so that a reader sees all of it or none. Gives the rows written, by kind."""
    database, last = context.database, context.clock.as_of
    # The matrices are small: threads only get in each other's way.
    with ExitStack() as locks, threadpool_limits(1):
        methods = sorted(set(map(league.method_named, methods)))
        for method in methods:
            locks.enter_context(database.lock(f"rate {league.name} {method}"))
        _follow_settings(context, league)
        backlog, seasons = read_backlog(database, league), stored_seasons(database, league)
        first_season = (first_own_season(database, league) or seasons[0]) if seasons else LAST_SEASON
        if backlog.first_day < league.first_day(first_season):
            results.forget_before(database, league, first_season)
        if not seasons or league.first_day(seasons[0]) > last:
            log.info("%s: nothing is loaded up to %s, so there is nothing to rate", league.name, last)
            return Counter()
        first = first or _first_due_day(league, methods, backlog.first_day, last)
        opening = min(league.first_day(first_season), last)
        try:
            raters = []
            for method in methods:
                with checks.blaming_installed(league, method):
                    raters += raters_for(context, league, [method])
            publication = _Publication(database, league, raters, max(first, opening), last)
            with database.transaction():
                publication.write()
                if is_live:
                    added = results.add_live_predictions(database, league, last, context.clock.now)
                    publication.written["live forecasts"] = added
                if set(league.methods) <= set(methods):
                    mark_rated(database, league, backlog, first, last)
                    results.record_publication(database, league, backlog.first_day, last)
                    results.swap_settings(database, league, _settings_digest(context, league))
                refresh_scorecard(database, league, publication.first, last)
        except checks.InstalledMethodError as error:
            if built_in := [name for name in methods if name in built_in_methods(league.sport)]:
                _rate(context, league, built_in, first, is_live)
            results.record_refusal(database, league, f"it has only its built-in methods, since {error}")
            raise checks.CheckError(f"{league.name} has only its built-in methods: {error}.") from error
        except checks.CheckError as error:
            results.record_refusal(database, league, str(error))
            raise checks.CheckError(
                f"{league.name} was not published, and the last rankings stay: {error}."
            ) from None
    if league.methods[0] in methods and read_backlog(database, league).first_day > last:
        forecast_early(context, league)
    counts = ", ".join(f"{count:,} {kind}" for kind, count in publication.written.items() if count)
    log.info("%s from %s to %s: %s", league.name, publication.first, last, counts or "no input changed")
    return publication.written


def _follow_settings(context: Context, league: League) -> None:
    """A changed order of sources, or a changed setting of a method, puts what it affects out of date."""
    follow_preference(context)
    with context.database.transaction():
        if results.swap_settings(context.database, league, _settings_digest(context, league)):
            log.info(
                "%s: a setting of its methods has changed, so all of its history is rated again", league.name
            )
            mark_changed(context.database, league, EARLIEST_DAY)


def _settings_digest(context: Context, league: League) -> str:
    """Of those that the league's own methods have a parameter for."""
    names = {
        name
        for method in league.methods
        if method in built_in_methods(league.sport)
        for name in method_of(league, method).defaults
    }
    return repr(sorted(item for item in setting_overrides(context.settings).items() if item[0] in names))


def _first_due_day(league: League, methods: Sequence[str], out_of_date_from: date, last: date) -> date:
    """No night keeps a method up to date that the league does not publish."""
    return min(out_of_date_from, last) if set(methods) <= set(league.methods) else date.min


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
                checks.check_teams(self.database, self.league, season)
                for rater in self.raters:
                    if rater.method.carries_state:
                        results.save_state(self.database, self.league, rater.name, season, states[rater.name])
                    if can_be_rated(evidence):
                        with checks.blaming_installed(self.league, rater.name):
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
            is_shown = np.isin(stretch, table_days)
            tables = rating_rows(evidence, stretch, ratings, is_shown)
            forecasts = forecast_rows(evidence, stretch, ratings, games[np.isin(forecast_days, stretch)])
            checks.check_rows(evidence, rater.name, tables, forecasts)
            if len(compared) == 2 and np.isin(compared, stretch).all():
                checks.check_jump(
                    rater.name, *(rating_rows(evidence, stretch, ratings, stretch == day) for day in compared)
                )
            checks.check_parts(evidence, rater.name, tables)
            results.add_results(self.database, self.league, rater.name, tables, forecasts)
            self.written.update(ratings=len(tables), forecasts=len(forecasts))
            if rater.name == PLAYERS_METHOD:
                self._write_players(evidence, player_rows(evidence, stretch, ratings, is_shown))
            state = ratings.state
        return state

    def _games_to_forecast(self, rater: Rater, evidence: Evidence) -> pd.DataFrame:
        games, game_days = evidence.schedule, as_days(evidence.schedule["game_date"])
        horizon = np.datetime64(self.last) + DAYS_AHEAD * DAY * self.league.has_fixtures
        is_due = (game_days >= np.datetime64(self.first)) & (game_days <= horizon)
        is_due &= ~games["game_id"].isin(needless_games(evidence)).to_numpy()
        if (game_days[is_due] > np.datetime64(self.last)).any():
            newer = results.forecast_after(self.database, self.league, rater.name, self.last, horizon.item())
            is_due &= ~games["game_id"].isin(newer).to_numpy()
        return games[is_due]

    def _write_players(self, evidence: Evidence, players: pd.DataFrame) -> None:
        if not players.empty:
            checks.check_players(evidence, PLAYERS_METHOD, players)
            results.add_players(self.database, self.league, players)
            self.written["player ratings"] += len(players)
