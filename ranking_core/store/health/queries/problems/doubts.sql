select distinct
    first_day,
    last_day
from ingest.problems
where league = any(%(names)s::text[]) and %(topic)s = any(topics)
