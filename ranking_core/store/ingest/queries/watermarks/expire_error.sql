update ingest.feeds set last_error = null, has_failed_a_night = false
where
    (league, source, topic) = (%(pipeline)s, %(source)s, %(topic)s)
    and coalesce(failed_on < %(before)s, true)
