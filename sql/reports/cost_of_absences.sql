-- Who misses the most today? One row per team with a player on the newest injury report.
select
    a.team,
    round((l.full_strength_rating - l.rating)::numeric, 1) as points_lost,
    string_agg(a.player_name, ', ' order by v.value_points desc nulls last, a.player_name asc) as players
from rankings.absences as a
inner join rankings.latest as l on a.team = l.team and l.league = 'nba'
left join rankings.player_values as v on a.player_id = v.player_id
where
    a.date = (
        select newest.date from rankings.absences as newest
        order by newest.date desc limit 1
    )
group by a.team, l.full_strength_rating, l.rating
order by points_lost desc, a.team asc;
