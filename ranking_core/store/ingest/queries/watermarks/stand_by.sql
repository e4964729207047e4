update ingest.feeds set is_standby = true
where league = %(pipeline)s and topic = %(topic)s and not source = any(%(sources)s::text[])
