select
    g.game_id,
    g.game_date,
    g.status,
    g.home_team,
    g.away_team,
    g.espn_event_id
from facts.games as g
where
    g.league = any(%(leagues)s) and g.game_date between %(first)s and %(last)s
    and (
        g.status = 'scheduled' and g.game_date between %(today)s and %(today)s + 1
        or g.status = 'final' and (
            g.game_date >= %(recent)s
            or not exists (
                select 1 from facts.lines as l
                where l.game_id = g.game_id and l.is_closing
            )
        )
    )
order by g.game_id desc
