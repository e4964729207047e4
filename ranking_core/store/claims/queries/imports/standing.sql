select
    import_id,
    path,
    league
from ingest.imports
where undone_at is null
order by renewed_at desc
