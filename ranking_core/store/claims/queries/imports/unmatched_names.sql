-- Each name is tried once for each team, on its last date.
with listed as (
    select
        league,
        team,
        name_key,
        player_name,
        date
    from claims.absences
    where import_id = %(import_id)s
    union all
    select
        league,
        team,
        name_key,
        player_name,
        date
    from claims.rosters
    where import_id = %(import_id)s
),

people as (
    select
        league,
        team,
        name_key,
        min(player_name) as player_name,
        max(date) as last_day
    from listed
    group by league, team, name_key
)

select distinct p.player_name
from people as p
cross join lateral facts.player_named(p.league, p.last_day, p.team, p.name_key, null) as named
where named.player_id is null
order by p.player_name
