update ingest.feeds set is_standby = true
where not league = any(%(kept)s::text[])
