select
    last_read_on,
    last_error
from ingest.feeds
where (league, source, topic) = (%(pipeline)s, %(source)s, %(topic)s)
