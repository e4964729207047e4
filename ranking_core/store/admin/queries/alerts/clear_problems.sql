delete from ingest.alerts
where subject ~ ' is stale$| has a problem: ' and not subject = any(%(open)s::text[])
