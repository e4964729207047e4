with claimed as (
    select
        date,
        team,
        name_key,
        league
    from claims.absences
    where import_id = %(import_id)s
    union
    select
        date,
        team,
        name_key,
        league
    from claims.rosters
    where import_id = %(import_id)s
)

select distinct m.player_name
from facts.matched_names as m
inner join claimed as c on (m.date, m.team, m.name_key, m.league) = (c.date, c.team, c.name_key, c.league)
where m.player_id is null
order by m.player_name
