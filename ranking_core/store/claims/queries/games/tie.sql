update claims.games as c set game_id = tie.game_id
from (values %s) as tie (claimed_id, source, import_id, game_id)
where (c.claimed_id, c.source, c.import_id) = (tie.claimed_id, tie.source, tie.import_id)
