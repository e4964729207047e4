update ingest.pages set short_since = coalesce(short_since, %(today)s)
where (url, topic) = (%(url)s, %(topic)s)
returning short_since
