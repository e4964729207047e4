select max(last_read_on)
from ingest.feeds
where league = %(pipeline)s and topic = %(topic)s and not is_standby
