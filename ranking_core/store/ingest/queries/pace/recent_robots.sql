select robots_txt
from ingest.servers
where server = %(server)s and robots_read_at > now() - interval '20 hours'
