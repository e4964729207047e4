"""Infers a cricket match's host from other matches at its ground, which saves asking a source for each."""

from psycopg2.sql import SQL

from ranking_core.leagues.records import Host
from ranking_core.store.database import Database
from ranking_core.store.merging import apply_change
from ranking_core.store.tables import TABLES

# A ground's name is not enough: there are Hamiltons in New Zealand and Bermuda, and Hyderabads in India and
# Pakistan. So its known host must be playing, or one of the teams must have played there within a week.
_INFERRED = """
    create temp table inferred as
    with sides as (
        select m.game_id, m.ground, m.game_date, team, case when h.source <> 'ground' then h.host end as host
        from facts.matches as m
        left join facts.hosts as h using (game_id)
        cross join unnest(array[m.first_team, m.second_team]) as team
        where m.ground is not null
    ),
    clues as (
        select game_id, team as host from sides
        where host is null and (ground, team) in (select ground, host from sides)
        union all
        select game_id, min(host) over that_week as host from sides
        window that_week as (
            partition by ground, team order by game_date
            range between interval '7 days' preceding and interval '7 days' following
        )
    )
    select game_id, min(host) as host from clues
    where game_id in (select game_id from sides where host is null)
    group by game_id
    having min(host) = max(host)
"""
_WITHDRAW = """
    delete from facts.hosts as stored
    where source = 'ground'
        and not exists (select from inferred where (game_id, host) = (stored.game_id, stored.host))
"""
_ADD = "insert into facts.hosts as stored select game_id, host, 'ground' from inferred on conflict do nothing"


def infer_hosts(database: Database) -> None:
    """Call it inside a transaction. It reads every match, and rests on stated hosts alone."""
    database.lock_transaction("load")
    database.execute(_INFERRED)
    for change in (_WITHDRAW, _ADD):
        apply_change(database, TABLES[Host], SQL(change))
    database.execute("drop table inferred")
