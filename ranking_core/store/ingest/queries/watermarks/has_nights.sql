select bool_or(reread_due_on is not null)
from ingest.feeds
where league = %(pipeline)s
