insert into
    ingest.problems as p (
        league, kind, subject, is_error, game_id, first_day, last_day, description, remedy, topics
    )
values %s
on conflict (league, kind, subject) do update
    set
        is_error = excluded.is_error,
        first_day = excluded.first_day,
        last_day = excluded.last_day,
        description = excluded.description,
        remedy = excluded.remedy,
        topics = excluded.topics
    where to_jsonb(p) - 'first_seen' <> to_jsonb(excluded) - 'first_seen'
