select
    c.claimed_id,
    c.game_id,
    c.game_date,
    c.stage,
    c.status,
    c.home_team,
    c.home_score,
    c.away_score,
    c.espn_event_id,
    c.is_premature,
    c.source,
    c.import_id
from claims.games as c
left join facts.games as g on c.game_id = g.game_id
left join ingest.imports as i on c.import_id = i.import_id
where
    c.league = %(league)s and c.game_date between %(first)s and %(last)s
    and not c.is_unlisted and c.replaced_by is null
    and (
        c.source = %(source)s
        or c.status = 'scheduled' and g.status is distinct from 'final' and i.is_override is not true
    )
