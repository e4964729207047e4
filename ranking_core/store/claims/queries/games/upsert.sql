-- A reply that is behind takes no result back, unless that result was given before its day was over.
with saved as (
    insert into
        claims.games as stored (
            claimed_id, game_id, league, season, game_date, stage, status, home_team, away_team, is_neutral,
            home_score, away_score, starts_at, espn_event_id, overtimes, arena, source, import_id, reply_id,
            is_premature
        )
    select
        game_id as claimed_id,
        game_id,
        league,
        season,
        game_date,
        stage,
        status,
        home_team,
        away_team,
        is_neutral,
        home_score,
        away_score,
        starts_at,
        espn_event_id,
        overtimes,
        arena,
        source,
        %(import_id)s,
        reply_id,
        status = 'final' and game_date >= %(today)s as is_premature
    from staged
    on conflict (claimed_id, source, import_id) do update
        set
            stage = excluded.stage,
            status = excluded.status,
            home_team = excluded.home_team,
            away_team = excluded.away_team,
            is_neutral = excluded.is_neutral,
            home_score = excluded.home_score,
            away_score = excluded.away_score,
            starts_at = excluded.starts_at,
            espn_event_id = excluded.espn_event_id,
            overtimes = excluded.overtimes,
            arena = excluded.arena,
            reply_id = excluded.reply_id,
            is_premature = excluded.is_premature and (stored.is_premature or stored.status <> 'final'),
            is_unlisted = false,
            replaced_by = null
        where
        (
            (stored.status, excluded.status) <> ('final', 'scheduled')
            or stored.is_premature or stored.is_unlisted
        )
        and (
            stored.is_premature and not excluded.is_premature
            or to_jsonb(stored) - array['game_id', 'reply_id', 'is_premature']
            <> to_jsonb(excluded) - array['game_id', 'reply_id', 'is_premature']
        )
    returning claimed_id, game_date, stage, home_team, home_score, away_score, espn_event_id
)

select
    saved.claimed_id,
    saved.game_date,
    earlier.claimed_id is null as is_new,
    earlier.status = 'final' and not to_jsonb(earlier) @> to_jsonb(saved) as is_revised
from saved
left join claims.games as earlier
    on (earlier.claimed_id, earlier.source, earlier.import_id) = (saved.claimed_id, %(source)s, %(import_id)s)
