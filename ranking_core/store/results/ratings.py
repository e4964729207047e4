"""Writes ratings, forecasts and what goes with them. Publishing calls these inside one transaction."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.frames import copy_frame

State = Mapping[str, NDArray[Any]]


def clear_results(
    database: Database, league: League, methods: Sequence[str], first: date, last: date
) -> None:
    """Makes room for results as of `first` to `last`. A later game keeps a forecast made after `last`."""
    database.execute(
        """
        delete from results.ratings
        where league = %(league)s and method = any(%(methods)s) and as_of between %(first)s and %(last)s;
        delete from results.predictions
        where league = %(league)s and method = any(%(methods)s)
            and game_date >= %(first)s and as_of <= %(last)s
        """,
        {"league": league.name, "methods": list(methods), "first": first, "last": last},
    )


def forecast_after(database: Database, league: League, method: str, day: date, through: date) -> list[str]:
    """The games after `day` that still have a forecast."""
    rows = database.rows(
        """
        select game_id from results.predictions
        where league = %(league)s and method = %(method)s and game_date > %(day)s and game_date <= %(through)s
        """,
        {"league": league.name, "method": method, "day": day, "through": through},
    )
    return [row.game_id for row in rows]


def add_results(
    database: Database, league: League, method: str, ratings: pd.DataFrame, predictions: pd.DataFrame
) -> None:
    for table, frame in (("results.ratings", ratings), ("results.predictions", predictions)):
        if not frame.empty:
            copy_frame(database, table, frame, league=league.name, method=method)


def replace_player_values(database: Database, values: pd.DataFrame, as_of: date) -> None:
    """Keeps the newest values only."""
    if not values.empty and as_of >= (
        database.value("select max(as_of) from results.player_values") or as_of
    ):
        database.execute("delete from results.player_values")
        copy_frame(database, "results.player_values", values, as_of=as_of)


def add_live_predictions(database: Database, league: League, today: date, now: datetime) -> int:
    """Adds to the track record each of today's forecasts that has changed and whose game has not begun."""
    return database.execute(
        """
        insert into results.live_predictions (
            league, method, game_date, game_id, as_of, home_team, away_team,
            home_win_probability, draw_probability, home_margin, total, made_at
        )
        select
            p.league, p.method, p.game_date, p.game_id, p.as_of, p.home_team, p.away_team,
            p.home_win_probability, p.draw_probability, p.home_margin, p.total, %(now)s
        from facts.nba_games as g
        -- The offset keeps this a look-up by game, even on a first night, before Postgres has statistics.
        cross join lateral (select * from results.predictions where game_id = g.game_id offset 0) as p
        left join lateral (
            select as_of, home_win_probability, home_margin from results.live_predictions as l
            where (l.game_id, l.method) = (p.game_id, p.method)
            order by l.live_prediction_id desc
            limit 1
        ) as last on true
        where p.league = %(league)s and p.as_of = %(today)s and g.game_date >= %(today)s
            and g.status = 'scheduled'
            -- Where the tip-off is unknown, no game begins before noon in New York.
            and coalesce(g.starts_at, (g.game_date + time '12:00') at time zone 'America/New_York') > %(now)s
            and (last.as_of is null or last.as_of <= p.as_of and (
                abs(last.home_win_probability - p.home_win_probability) > 1e-6
                or abs(last.home_margin - p.home_margin) > 1e-4
            ))
        order by p.game_date, p.game_id, p.method
        """,
        {"league": league.name, "today": today, "now": now},
    )


def save_state(database: Database, league: League, method: str, season: int, state: State) -> None:
    packed = BytesIO()
    np.savez(packed, allow_pickle=False, **state)
    database.execute(
        """
        insert into results.states values (%(league)s, %(method)s, %(season)s, %(state)s)
        on conflict (league, method, season) do update set state = excluded.state
        where states.state <> excluded.state
        """,
        {"league": league.name, "method": method, "season": season, "state": packed.getvalue()},
    )


def newest_state(database: Database, league: League, method: str, season: int) -> tuple[int, State] | None:
    """The state at the start of `season`, or else of the latest season before it that has one."""
    rows = database.rows(
        """
        select season, state from results.states
        where league = %(league)s and method = %(method)s and season <= %(season)s
        order by season desc
        limit 1
        """,
        {"league": league.name, "method": method, "season": season},
    )
    return (rows[0].season, dict(np.load(BytesIO(rows[0].state)))) if rows else None


def record_publication(database: Database, league: League, as_of: date) -> None:
    database.execute(
        """
        insert into results.publications values (%(league)s, %(as_of)s, now(), null)
        on conflict (league) do update
        set as_of = greatest(publications.as_of, excluded.as_of), last_success = now(), last_error = null
        """,
        {"league": league.name, "as_of": as_of},
    )


def record_refusal(database: Database, league: League, error: str) -> None:
    database.execute(
        """
        insert into results.publications (league, last_error) values (%(league)s, %(error)s)
        on conflict (league) do update set last_error = excluded.last_error
        """,
        {"league": league.name, "error": error},
    )
