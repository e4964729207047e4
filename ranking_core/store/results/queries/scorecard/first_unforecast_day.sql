select min(g.game_date)
from rankings.games as g
where
    g.league = %(league)s and g.status = 'final' and g.game_date between %(first)s and %(last)s
    and not array[g.home_team, g.away_team] && %(unranked)s::text[]
    and cardinality(%(methods)s) > (
        select count(*) from results.predictions as p
        where
            (p.league, p.game_date, p.game_id, p.as_of) = (g.league, g.game_date, g.game_id, g.game_date)
            and p.method = any(%(methods)s)
    )
