delete from ingest.rejects
where set_aside_at < now() - %(age)s
