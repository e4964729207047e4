-- It is so rare in a regular season that one source's word is doubted for a week.
select
    g.game_date as first_day,
    g.game_date as last_day,
    g.game_id,
    format('%%s is cancelled, says %%s, so its teams have a game less', g.game_id, g.source) as description,
    g.game_date >= %(today)s - 7 and not exists (
        select 1 from claims.games as c
        where c.game_id = g.game_id and c.status = 'cancelled' and c.source <> g.source
    ) as is_serious
from facts.games as g
where
    g.league = %(league)s and g.game_date between %(since)s and %(today)s - 1
    and g.stage = 'regular' and g.status = 'cancelled' and g.source <> 'import'
