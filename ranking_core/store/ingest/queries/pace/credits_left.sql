select
    source,
    credits::bigint as credits
from ingest.credits
where read_on >= %(first)s
