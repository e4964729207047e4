select
    claimed_id,
    game_date
from claims.games
where import_id = %(import_id)s
