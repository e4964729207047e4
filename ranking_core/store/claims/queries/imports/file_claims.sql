select
    c.claimed_id as game_id,
    c.game_id as known_as,
    c.game_date,
    c.status,
    c.home_team,
    c.away_team,
    c.home_score,
    c.away_score,
    c.import_id,
    i.path
from claims.games as c
inner join ingest.imports as i on c.import_id = i.import_id
where
    c.league = %(league)s and c.replaced_by is null
    and (i.path = %(path)s or c.game_date between %(first)s and %(last)s)
order by c.claimed_id, c.import_id
