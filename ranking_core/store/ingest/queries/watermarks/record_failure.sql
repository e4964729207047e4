insert into ingest.feeds (league, source, topic, last_error, failed_on, has_failed_a_night)
values (%(pipeline)s, %(source)s, %(topic)s, %(error)s, %(today)s, %(is_current)s)
on conflict (league, source, topic) do update
    set
        last_error = excluded.last_error,
        failed_on = greatest(feeds.failed_on, excluded.failed_on),
        has_failed_a_night = feeds.has_failed_a_night or excluded.has_failed_a_night,
        is_standby = false
