update claims.games as c set replaced_by = newer.import_id
from ingest.imports as newer
inner join ingest.imports as older on newer.path = older.path and newer.import_id > older.import_id
where
    newer.import_id = %(import_id)s and c.import_id = older.import_id
    and c.replaced_by is null and c.claimed_id = any(%(ids)s::text[])
returning c.claimed_id, c.game_date
