"""Scores stored forecasts against results."""

from collections.abc import Sequence
from datetime import date, timedelta

import pandas as pd

from ranking_core.leagues import League
from ranking_core.leagues.cricket.nations import UNRANKED
from ranking_core.store.database import Database
from ranking_core.store.frames import read_frame

LONGEST_GAME = timedelta(days=14)
"""A Test that began in December is scored in that year, though its result can arrive in January."""

# Rows that were just written have no statistics. The planner then expects one, and its loops are quadratic.
_HASH_JOINS = "set local enable_nestloop = off"
# Floats are added in a fixed order, so that scoring the same games again gives the very same sums.
_REFRESH = """
    delete from results.score_sums
    where league = %(league)s and season between %(first_season)s and %(last_season)s;

    with scored as (
        select
            *,
            -ln(winner_probability) as log_loss,
            ln(
                max(winner_probability) filter (where method = %(default_method)s)
                    over (partition by is_live, game_id)
                / winner_probability
            ) as difference
        from results.scored_forecasts
        where league = %(league)s and game_date between %(first)s and %(last)s
            and season between %(first_season)s and %(last_season)s
    )
    insert into results.score_sums
    select
        league, is_live, season, method,
        case when has_home_won is not null then floor(probability * 10) end as band,
        count(has_home_won),
        count(*) - count(has_home_won),
        count(*) filter (where has_home_won),
        sum(probability order by game_id),
        sum((1 + sign(winner_probability - 0.5)) / 2),
        sum((1 - winner_probability) * (1 - winner_probability) order by game_id),
        sum(log_loss order by game_id),
        count(margin_error),
        sum(margin_error * margin_error order by game_id),
        -sum(ln(coalesce(winner_probability * (1 - draw_probability), draw_probability)) order by game_id)
            filter (where draw_probability > 0),
        count(difference),
        sum(difference order by game_id),
        sum(difference * difference order by game_id)
    from scored
    group by league, is_live, season, method, band
"""


def refresh_scorecard(database: Database, league: League, first: date, last: date) -> None:
    """Scores the games that a rating of these days can touch. It locks, so call it last in a transaction."""
    first_season, last_season = league.season_of(first - LONGEST_GAME), league.season_of(last)
    database.lock_transaction(f"scorecard {league.name}")
    database.execute(_HASH_JOINS)
    database.execute(
        _REFRESH,
        {
            "league": league.name,
            "default_method": league.methods[0],
            "first_season": first_season,
            "last_season": last_season,
            "first": league.first_day(first_season),
            "last": league.last_day(last_season),
        },
    )


def read_scored_forecasts(database: Database, league: League, first: date, last: date) -> pd.DataFrame:
    """Every forecaster's forecasts of the span's games with a winner, as `scoring.compare` takes them."""
    with database.transaction():
        database.execute(_HASH_JOINS)
        return read_frame(
            database,
            """
            select method, game_id, game_date, probability, has_home_won, margin_error
            from results.scored_forecasts
            where league = %(league)s and game_date between %(first)s and %(last)s
                and not is_live and has_home_won is not null
            """,
            {"league": league.name, "first": first, "last": last},
        )


def played_span(database: Database, league: League, first: date, last: date) -> tuple[date, date] | None:
    """The dates of the first and the last finished game from `first` to `last`."""
    [span] = database.rows(
        """
        select min(game_date) as first, max(game_date) as last from rankings.games
        where league = %(league)s and status = 'final' and game_date between %(first)s and %(last)s
        """,
        {"league": league.name, "first": first, "last": last},
    )
    return (span.first, span.last) if span.first else None


def first_unforecast_day(
    database: Database, league: League, methods: Sequence[str], first: date, last: date
) -> date | None:
    """The date of the span's first finished game that one of `methods` has not forecast as of that date."""
    day: date | None = database.value(
        """
        select min(g.game_date)
        from rankings.games as g
        where g.league = %(league)s and g.status = 'final' and g.game_date between %(first)s and %(last)s
            and g.home_team <> all(%(unranked)s) and g.away_team <> all(%(unranked)s)
            and cardinality(%(methods)s) > (
                select count(*) from results.predictions as p
                where (p.league, p.game_date, p.game_id, p.as_of)
                    = (g.league, g.game_date, g.game_id, g.game_date)
                    and p.method = any(%(methods)s)
            )
        """,
        {
            "league": league.name,
            "methods": list(methods),
            "first": first,
            "last": last,
            "unranked": list(UNRANKED),
        },
    )
    return day


def outsiders(database: Database, league: League) -> list[str]:
    """Who has forecasts besides the league's own methods."""
    if league.sport != "basketball":
        return []
    rows = database.rows("select distinct forecaster from facts.outside_forecasts order by forecaster")
    return ["market", *(row.forecaster for row in rows)]
