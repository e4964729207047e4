delete from ingest.replies as r
where
    not r.topic = any(%(undated)s)
    and (
        r.fetched_at < now() - %(latest_age)s
        or r.fetched_at < now() - %(superseded_age)s and exists (
            select 1 from ingest.replies as newer
            where
                (newer.url, newer.page, newer.league) = (r.url, r.page, r.league)
                and newer.reply_id > r.reply_id
        )
    )
    -- A roster that changed nothing.
    or r.topic = 'rosters' and r.fetched_at < now() - %(superseded_age)s and not exists (
        select 1 from claims.rosters as c
        where c.reply_id = r.reply_id
    )
