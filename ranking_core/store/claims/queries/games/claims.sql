-- The fields of a Game come first.
select
    c.claimed_id,
    c.season,
    c.game_date,
    c.stage,
    c.status,
    c.home_team,
    c.away_team,
    c.is_neutral,
    c.home_score,
    c.away_score,
    c.starts_at,
    c.espn_event_id,
    c.overtimes,
    c.arena,
    c.source,
    c.import_id,
    not c.is_unlisted and c.replaced_by is null as is_standing,
    c.is_unlisted and c.replaced_by is null as is_unlisted,
    coalesce(i.is_override, false) as is_override,
    c.game_id as known_as
from claims.games as c
left join ingest.imports as i on c.import_id = i.import_id
where c.league = %(league)s and c.game_date between %(first)s and %(last)s
order by
    coalesce(i.is_override, false) desc,
    facts.place_of(c.source, %(preference)s) asc,
    c.source asc,
    i.renewed_at desc nulls last,
    c.claimed_id asc
