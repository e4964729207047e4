-- The first game that the source has as still to come though another has its result, if it has none later.
with newest as (
    select max(game_date) as game_date from claims.games
    where league = %(league)s and game_date >= %(since)s and source = %(source)s and status = 'final'
)

select
    g.game_id,
    g.game_date,
    g.source
from claims.games as c
inner join facts.games as g on c.game_id = g.game_id
where
    c.league = %(league)s and c.game_date >= %(since)s and c.source = %(source)s
    and c.status = 'scheduled' and not c.is_unlisted
    and g.status = 'final' and g.source not in ('import', %(source)s)
    and g.game_date > coalesce((select newest.game_date from newest), '-infinity')
order by g.game_id
limit 1
