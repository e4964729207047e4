update ingest.instance as i set preference = %(preference)s::text[]
from ingest.instance as earlier
where i.preference is distinct from %(preference)s::text[]
returning earlier.preference is not null
