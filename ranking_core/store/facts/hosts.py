"""Finds a cricket match's host from its ground, which saves asking a source for each match."""

from psycopg2.sql import SQL

from ranking_core.leagues.cricket.cities import HOSTS_BY_CITY
from ranking_core.leagues.records import Host
from ranking_core.store.database import Database
from ranking_core.store.facts.merging import apply_change
from ranking_core.store.facts.tables import TABLES

# The clues come surest first, and the surest that a match has must agree among themselves.
# A name is not enough: there are Hamiltons in New Zealand and Bermuda, and Hyderabads in India and Pakistan.
# So its known host must be playing, or one of the teams must have played there within a week.
_INFERRED = r"""
    create temp table inferred as
    with placed as materialized (
        select
            m.game_id, m.game_date, m.first_team, m.second_team, m.ground, m.venue, m.ground_id,
            coalesce(case when h.source <> 'ground' then h.host end, g.host) as host
        from facts.matches as m
        left join facts.hosts as h using (game_id)
        left join facts.grounds as g using (ground_id)
    ),
    -- `Colombo (SSC)` is Colombo, and `Old Trafford, Manchester` is Old Trafford.
    names as materialized (
        select name, lower(substring(name from '^[^,(]*[^,( ]')) as place
        from (
            select unnest(array[ground, venue]) from placed
            union select unnest(array[ground, city]) from facts.grounds
        ) as spellings (name)
    ),
    sides as materialized (
        select game_id, game_date, ground_id, host, team, place
        from placed
        cross join unnest(array[first_team, second_team]) as team
        cross join unnest(array[ground, venue]) as name
        inner join names using (name)
    ),
    known_places as (
        select place, host from sides where host is not null
        union
        select place, host from facts.grounds
        cross join unnest(array[ground, city]) as name
        inner join names using (name)
    ),
    cities as (
        select lower(city) as place, host, count(*) over (partition by city) as namesakes
        from unnest(%(cities)s::text[], %(hosts)s::text[]) as listed (city, host)
    ),
    clues as (
        select 1 as doubt, game_id, host from placed
        union all
        select 2, game_id, known.host
        from placed inner join (select distinct ground_id, host from placed) as known using (ground_id)
        union all
        select 3, game_id, team from sides where (place, team) in (table known_places)
        union all
        select 3, game_id, min(host) over that_week from sides
        window that_week as (
            partition by place, team order by game_date
            range between interval '7 days' preceding and interval '7 days' following
        )
        union all
        select 4, game_id, cities.host from sides inner join cities using (place)
        where ground_id is not null and (namesakes = 1 or cities.host = team)
    ),
    surest as (
        select distinct on (game_id) game_id, min(host) as host, min(host) = max(host) as is_agreed
        from clues
        where host is not null and game_id not in (select game_id from facts.hosts where source <> 'ground')
        group by game_id, doubt
        order by game_id, doubt
    )
    select game_id, host from surest where is_agreed
"""
# What a source that knows only the city has made of it gives way to the ground's own country.
_CORRECT = """
    update facts.hosts as stored set host = g.host, source = 'ground'
    from facts.matches as m inner join facts.grounds as g using (ground_id)
    where m.game_id = stored.game_id and stored.host <> g.host
        and array_position(%(preference)s, g.source) < array_position(%(preference)s, stored.source)
"""
_WITHDRAW = """
    delete from facts.hosts as stored
    where source = 'ground'
        and not exists (select from inferred where (game_id, host) = (stored.game_id, stored.host))
"""
_ADD = "insert into facts.hosts as stored select game_id, host, 'ground' from inferred on conflict do nothing"


def infer_hosts(database: Database, preference: list[str]) -> None:
    """Call it inside a transaction. It reads every match, and rests on stated hosts and grounds alone."""
    database.lock_transaction("load")
    apply_change(database, TABLES[Host], SQL(_CORRECT), {"preference": preference})
    cities, hosts = zip(*((city, host) for city, some in HOSTS_BY_CITY.items() for host in some), strict=True)
    database.execute(_INFERRED, {"cities": list(cities), "hosts": list(hosts)})
    for change in (_WITHDRAW, _ADD):
        apply_change(database, TABLES[Host], SQL(change))
    database.execute("drop table inferred")
