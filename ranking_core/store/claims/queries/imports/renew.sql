update ingest.imports set renewed_at = clock_timestamp()
where
    (path, digest, is_override) = (%(path)s, %(digest)s, %(is_override)s)
    and league is not distinct from %(league)s
    and import_id = (
        select max(i.import_id) from ingest.imports as i
        where i.path = %(path)s and i.undone_at is null
    )
returning import_id, true as is_repeat
