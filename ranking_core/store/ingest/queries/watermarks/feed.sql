select
    last_read_on,
    last_error,
    reread_due_on
from ingest.feeds
where (league, source, topic) = (%(pipeline)s, %(source)s, %(topic)s)
