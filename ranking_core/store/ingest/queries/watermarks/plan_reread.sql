update ingest.feeds set reread_due_on = %(day)s
where (league, source, topic) = (%(pipeline)s, %(source)s, %(topic)s)
