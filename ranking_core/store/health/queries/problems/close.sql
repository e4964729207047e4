delete from ingest.problems
where
    (league, kind) = (%(league)s, %(kind)s) and last_day >= %(since)s
    and not subject = any(%(subjects)s::text[])
