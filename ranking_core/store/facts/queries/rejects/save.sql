insert into ingest.rejects (source, reason, content)
select %(source)s as source, reason, content
from unnest(%(reasons)s::text [], %(contents)s::text []) as refused (reason, content)
on conflict do nothing
