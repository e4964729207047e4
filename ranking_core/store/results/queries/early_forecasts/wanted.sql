-- A forecast knows the absences of its whole day, so it must be as of a day before its line opened.
-- A file's line without a time is taken to open no earlier than the eve of its game, or after a longer rest,
-- than the last game of either team. The first games of a season have no such bound.
with sides as (
    select
        g.game_id,
        lag(g.game_date) over (partition by g.season, side.team order by g.game_date) as last_played
    from facts.games as g
    cross join unnest(array[g.home_team, g.away_team]) as side (team)
    where g.league = %(league)s and g.status = 'final'
),

rests as (
    select
        game_id,
        max(last_played) as last_played
    from sides
    group by game_id
    having count(last_played) = 2
),

mornings as (
    select
        o.game_id,
        o.game_date,
        case
            when o.quoted_at is not null then least(timezone(%(zone)s, o.quoted_at)::date, o.game_date) - 1
            when r.last_played is not null then least(r.last_played, o.game_date - 2)
        end as as_of
    from rankings.opening_lines as o
    left join rests as r on o.game_id = r.game_id
    where o.league = %(league)s and o.source = 'import'
),

rated as (
    select m.*
    from mornings as m
    inner join results.predictions as p
        on (p.league, p.method, p.game_date, p.game_id) = (%(league)s, %(method)s, m.game_date, m.game_id)
    where p.as_of = p.game_date and m.as_of is not null
),

outdated as (
    delete from results.early_predictions as e
    where
        e.league = %(league)s and not exists (
            select 1 from rated as r
            where (e.method, e.game_id, e.as_of) = (%(method)s, r.game_id, r.as_of)
        )
)

select
    r.game_id,
    r.game_date,
    r.as_of
from rated as r
where
    not exists (
        select 1 from results.early_predictions as e
        where (e.league, e.method, e.game_id, e.as_of) = (%(league)s, %(method)s, r.game_id, r.as_of)
    )
