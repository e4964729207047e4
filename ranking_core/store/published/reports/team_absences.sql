-- The team's players on the newest injury report of the last three days.
-- A scraped report covers the league; an imported one may cover only the teams that it names.
select
    a.date,
    a.player_name,
    a.status,
    v.minutes,
    v.value_points
from rankings.absences as a
left join rankings.player_values as v
    on a.league = v.league and a.player_id = v.player_id and v.as_of <= %(day)s
where
    a.league = %(league)s and a.team = %(team)s
    and a.date = (
        select max(r.date) from rankings.absences as r
        where
            r.league = %(league)s and r.date between %(day)s - 3 and %(day)s
            and (r.team = %(team)s or r.source <> 'import')
    )
order by v.value_points desc nulls last, a.player_name asc;
