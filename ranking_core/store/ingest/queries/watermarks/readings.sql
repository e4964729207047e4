select
    url,
    read_on,
    retries
from ingest.pages
where topic = %(topic)s and url = any(%(urls)s)
