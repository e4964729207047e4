-- A game that has a box score was played, whatever its source now says.
select distinct on (c.game_id)
    c.game_date as first_day,
    c.game_date as last_day,
    c.game_id,
    format('%%s has a box score, but %%s no longer lists it', c.game_id, c.source) as description
from claims.games as c
where
    c.league = %(league)s and c.game_date >= %(since)s and c.is_unlisted and c.status = 'final'
    and exists (
        select 1 from claims.box_scores as b
        where b.game_id = c.game_id
    )
    and not exists (
        select 1 from claims.games as other
        where
            other.game_id = c.game_id and not other.is_unlisted and other.replaced_by is null
            and other.status in ('final', 'removed')
    )
order by c.game_id, c.source
