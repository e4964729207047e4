insert into ingest.feeds (league, source, topic, last_error)
values (%(pipeline)s, %(source)s, %(topic)s, %(error)s)
on conflict (league, source, topic) do update set last_error = excluded.last_error, is_standby = false
