-- A source prices its own home team, so its own word for the sides is used where it has given one.
with games as (
    select
        g.game_id,
        g.game_date,
        g.status,
        g.espn_event_id,
        coalesce(own.home_team, g.home_team) as home_team,
        coalesce(own.away_team, g.away_team) as away_team
    from facts.games as g
    left join claims.games as own
        on g.game_id = own.game_id and own.source = %(source)s and not own.is_unlisted
    where g.league = any(%(leagues)s) and g.game_date between %(first)s and %(last)s
)

select distinct on (g.game_id)
    g.game_id,
    g.game_date,
    g.status,
    g.home_team,
    g.away_team,
    g.espn_event_id
from games as g
left join facts.lines as l on g.game_id = l.game_id and l.is_closing
where
    g.status = 'scheduled' and g.game_date between %(today)s and %(today)s + 1
    or g.status = 'final'
    and (
        g.game_date >= %(recent)s
        or l.game_id is null
        or l.source = %(source)s and l.home_team <> g.home_team
    )
order by g.game_id desc
