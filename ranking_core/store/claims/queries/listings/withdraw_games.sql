update claims.games as c set is_unlisted = true
from (values %s) as gone (claimed_id, source, import_id)
where (c.claimed_id, c.source, c.import_id) = (gone.claimed_id, gone.source, gone.import_id)
