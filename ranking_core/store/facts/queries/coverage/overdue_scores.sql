with newest as (
    select max(game_date) as game_date from facts.games
    where league = %(league)s and status = 'final'
)

select min(g.game_date)
from facts.games as g
cross join newest
where
    g.league = %(league)s and g.status = 'scheduled' and g.game_date between %(first)s and %(last)s
    and coalesce(g.game_date > newest.game_date, true)
