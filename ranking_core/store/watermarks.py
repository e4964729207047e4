"""How far each feed has got, and which stored games still want something from it."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from ranking_core.store.database import Database

_NBA_GAMES = """
    select game_id, game_date, status, home_team, away_team, espn_event_id
    from facts.nba_games as g
    where game_date between %(first)s and %(last)s and ({})
    order by game_id desc
"""
_WANTED = {
    "box_scores": _NBA_GAMES.format("""
        status = 'final' and (
            game_date >= %(recent)s
            or (select count(*) from facts.box_scores as b where b.game_id = g.game_id) < 2
            or not exists (select from facts.player_box_scores as p where p.game_id = g.game_id)
        )
    """),
    "lines": _NBA_GAMES.format("""
        status = 'scheduled' and game_date between %(today)s and %(today)s + 1
        or status = 'final' and (
            game_date >= %(recent)s
            or not exists (select from facts.lines as l where l.game_id = g.game_id and l.is_closing)
        )
    """),
    "hosts": """
        select game_id, game_date, 'final' as status, first_team, second_team, null as espn_event_id, ground
        from facts.matches as m
        where league = any(%(leagues)s) and game_date between %(first)s and %(last)s
            and not exists (select from facts.hosts as h where h.game_id = m.game_id)
        order by game_date desc, game_id
    """,
}
_DATA_THROUGH = {
    "scores": "select max(game_date) from facts.nba_games where status = 'final' and source = %(source)s",
    "box_scores": "select left(max(game_id), 10)::date from facts.box_scores where source = %(source)s",
    "lines": "select left(max(game_id), 10)::date from facts.lines where is_closing and source = %(source)s",
    "futures": "select max(date) from facts.futures where source = %(source)s",
    "injuries": "select max(date) from facts.absences where source = %(source)s",
    "matches": "select max(end_date) from facts.matches where source = %(source)s",
}


def wanted_games(
    database: Database, topic: str, leagues: list[str], first: date, last: date, today: date, recent: date
) -> list[Any]:
    """Newest first: the games from `first` to `last` that lack the topic, or are no older than `recent`."""
    if topic not in _WANTED:
        return []
    values = {"leagues": leagues, "first": first, "last": last, "today": today, "recent": recent}
    return database.rows(_WANTED[topic], values)


def days_read(database: Database, topic: str, urls: Collection[str]) -> dict[str, date]:
    """The day on which each of these pages was last loaded, for those that ever were."""
    query = "select url, read_on from ingest.pages where topic = %(topic)s and url = any(%(urls)s)"
    return dict(database.rows(query, {"topic": topic, "urls": list(urls)}))


def mark_read(database: Database, topic: str, urls: Collection[str], today: date) -> None:
    database.execute(
        """
        insert into ingest.pages (topic, url, read_on) select %(topic)s, unnest(%(urls)s::text[]), %(today)s
        on conflict (url, topic) do update set read_on = excluded.read_on
        """,
        {"topic": topic, "urls": list(urls), "today": today},
    )


def last_read(database: Database, source: str, topic: str) -> date | None:
    day: date | None = database.value(
        "select last_read_on from ingest.feeds where source = %(source)s and topic = %(topic)s",
        {"source": source, "topic": topic},
    )
    return day


def is_failing(database: Database, source: str, topic: str) -> bool:
    query = "select last_error is not null from ingest.feeds where (source, topic) = (%(source)s, %(topic)s)"
    return bool(database.value(query, {"source": source, "topic": topic}))


def record_success(
    database: Database, source: str, topic: str, read_on: date | None, behind: Sequence[str]
) -> None:
    """`read_on` moves the feed's watermark. The sources `behind` this one go on standby."""
    database.execute(
        f"""
        insert into ingest.feeds (source, topic, last_success, last_read_on, data_through)
        values (%(source)s, %(topic)s, now(), %(read_on)s, ({_DATA_THROUGH.get(topic, "null")}))
        on conflict (source, topic) do update set
            last_success = now(),
            last_read_on = coalesce(excluded.last_read_on, feeds.last_read_on),
            data_through = excluded.data_through,
            is_standby = false,
            last_error = null;
        update ingest.feeds set is_standby = true where topic = %(topic)s and source = any(%(behind)s)
        """,
        {"source": source, "topic": topic, "read_on": read_on, "behind": list(behind)},
    )


def record_failure(database: Database, source: str, topic: str, error: str) -> None:
    database.execute(
        """
        insert into ingest.feeds (source, topic, last_error) values (%(source)s, %(topic)s, %(error)s)
        on conflict (source, topic) do update set last_error = excluded.last_error, is_standby = false
        """,
        {"source": source, "topic": topic, "error": error},
    )


def retire_feeds(database: Database, topic: str, enabled: Sequence[str]) -> None:
    """A source that is switched off cannot be stale."""
    database.execute(
        """
        update ingest.feeds set is_standby = true
        where topic = %(topic)s and source <> all(%(enabled)s::text[])
        """,
        {"topic": topic, "enabled": list(enabled)},
    )
