-- Who misses the most today? One row per team with a player on the newest injury report.
with choice as materialized (
    select
        league,
        max(date) as date
    from rankings.absences
    where league = 'nba'
    group by league
)

select
    a.team,
    round((l.full_strength_rating - l.rating)::numeric, 1) as points_lost,
    string_agg(a.player_name, ', ' order by v.value_points desc nulls last, a.player_name asc) as players
from rankings.absences as a
inner join choice on a.league = choice.league and a.date = choice.date
inner join rankings.latest as l on a.league = l.league and a.team = l.team
left join rankings.player_values as v on a.league = v.league and a.player_id = v.player_id
group by a.team, l.full_strength_rating, l.rating
order by points_lost desc, a.team asc;
