"""Reads the published schema for the command line."""

from datetime import date
from typing import Any

from ranking_core.store.database import Database

Row = dict[str, Any]


def _rows(database: Database, query: str, **values: object) -> list[Row]:
    return [row._asdict() for row in database.rows(query, values)]


def is_simulated(database: Database) -> bool:
    return bool(database.value("select is_simulated from rankings.instance"))


def ranking(database: Database, league: str, method: str, day: date) -> list[Row]:
    return _rows(
        database,
        """
        with standing as (select * from rankings.on_date(%(league)s, %(day)s, %(method)s))
        select
            s.league, s.rank, s.team, coalesce(t.team_name, s.team) as team_name, s.rating, s.rating_sd,
            earlier.rank - s.rank as rank_change, s.method, s.as_of, s.games, s.offence, s.defence,
            s.full_strength_rating, i.is_simulated
        from standing as s
        left join rankings.on_date(%(league)s, (select max(as_of) - 7 from standing), %(method)s) as earlier
            using (team)
        left join facts.nba_teams as t using (team)
        cross join rankings.instance as i
        order by s.rank, s.team
        """,
        league=league,
        method=method,
        day=day,
    )


def feeds(database: Database) -> list[Row]:
    return _rows(database, "select * from rankings.feeds order by source, topic")


def publications(database: Database) -> list[Row]:
    """`is_behind`: data was loaded well after the league was last rated."""
    return _rows(
        database,
        """
        select p.*, p.last_success < max(f.last_success) - interval '36 hours' as is_behind
        from rankings.publications as p
        left join rankings.feeds as f on f.topic = case when p.league = 'nba' then 'scores' else 'matches' end
        group by p.league, p.as_of, p.last_success, p.last_error
        order by p.league
        """,
    )


def counts(database: Database) -> Row:
    return _rows(
        database,
        """
        select
            (select count(*) from rankings.rejects) as rejects,
            (select count(*) from rankings.disagreements) as disagreements
        """,
    )[0]


def newest_reject(database: Database) -> str | None:
    query = "select source || ': ' || reason from ingest.rejects order by reject_id desc limit 1"
    reason: str | None = database.value(query)
    return reason


def players_named(database: Database, name_key: str) -> list[int]:
    rows = database.rows(
        "select player_id from facts.player_names where name_key = %(key)s", {"key": name_key}
    )
    return [row.player_id for row in rows]


def player_names(database: Database, player_ids: list[int]) -> list[str]:
    rows = database.rows(
        "select player_name from facts.players where player_id = any(%(ids)s)", {"ids": player_ids}
    )
    return [row.player_name for row in rows]


def last_game_day(database: Database, league: str, day: date) -> date | None:
    """The day after the league's last game that ended before `day`."""
    found: date | None = database.value(
        """
        select max(end_date) + 1 from rankings.games
        where league = %(league)s and status = 'final' and end_date < %(day)s
        """,
        {"league": league, "day": day},
    )
    return found
