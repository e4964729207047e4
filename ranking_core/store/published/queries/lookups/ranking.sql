-- The table that stood on a day, with the columns of rankings.latest.
with standing as (
    select r.* from rankings.on_date(%(league)s, %(day)s, %(method)s) as r
),

week_before as (
    select
        r.team,
        r.rank
    from rankings.on_date(%(league)s, (select max(standing.as_of) - 7 from standing), %(method)s) as r
)

select
    s.league,
    s.rank,
    s.team,
    coalesce(t.team_name, s.team) as team_name,
    s.rating,
    s.rating_sd,
    w.rank - s.rank as rank_change,
    s.method,
    s.as_of,
    s.games,
    s.offence,
    s.defence,
    s.full_strength_rating,
    i.is_simulated,
    s.tonight_rating
from standing as s
left join week_before as w on s.team = w.team
left join
    rankings.teams as t
    on s.league = t.league and s.team = t.team and s.as_of between t.first_day and t.last_day
cross join rankings.instance as i
order by s.rank, s.team
