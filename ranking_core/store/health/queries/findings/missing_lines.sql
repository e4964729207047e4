-- Bookmakers leave the odd game unpriced.
with games as (
    select
        g.season,
        g.game_date,
        coalesce(l.is_closing, false) as has_line
    from facts.games as g
    left join facts.lines as l on g.game_id = l.game_id
    where g.league = %(league)s and g.game_date between %(since)s and %(today)s and g.status = 'final'
)

select
    min(game_date) filter (where not has_line) as first_day,
    max(game_date) filter (where not has_line) as last_day,
    format('lacks closing lines for %%s of its games', count(*) filter (where not has_line)) as description,
    count(*) filter (where not has_line and game_date < %(due)s) > greatest(3, count(*) / 50) as is_serious
from games
group by season
having not bool_and(has_line)
