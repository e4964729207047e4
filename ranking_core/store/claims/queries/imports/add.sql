insert into ingest.imports (import_id, path, league, digest, is_override)
select
    coalesce(max(import_id), 0) + 1 as import_id,
    %(path)s,
    %(league)s,
    %(digest)s,
    %(is_override)s
from ingest.imports
returning import_id, false as is_repeat
