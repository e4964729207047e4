select max(last_read_on)
from ingest.feeds
where league = %(pipeline)s and (topic = any(%(topics)s::text[]) or cardinality(%(topics)s::text[]) = 0)
