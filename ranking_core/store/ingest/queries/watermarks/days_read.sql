select
    url,
    read_on
from ingest.pages
where topic = %(topic)s and url = any(%(urls)s)
