-- It may have been played all the same, so one source's word is doubted for a week. Postponements are
-- common, but in a regular season a cancellation is rare, and so is a game that just leaves the schedule.
with called_off as (
    select
        g.game_id,
        g.game_date,
        g.status,
        g.source,
        g.game_date >= %(today)s - 7 as is_new,
        (
            select count(distinct c.source) from claims.games as c
            where c.game_id = g.game_id and c.status = g.status and not c.is_unlisted
        ) as sources_that_say_so
    from facts.games as g
    where
        g.league = %(league)s and g.game_date between %(since)s and %(today)s - 1
        and g.stage = 'regular' and g.status in ('postponed', 'cancelled') and g.source <> 'import'
)

select
    game_date as first_day,
    game_date as last_day,
    game_id,
    case
        when sources_that_say_so = 0 then format('%%s has left the schedule of %%s', game_id, source)
        else format('%%s is %%s, says %%s', game_id, status, source)
    end || ', and has no result' as description,
    is_new and sources_that_say_so < case status when 'cancelled' then 2 else 1 end as is_serious
from called_off
where is_new or status = 'cancelled'
