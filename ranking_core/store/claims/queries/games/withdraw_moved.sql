-- What the source said of the same event under another date, or of other teams.
update claims.games as stored set is_unlisted = true
from staged as new
where
    (stored.league, stored.source, stored.import_id) = (new.league, new.source, %(import_id)s)
    and stored.espn_event_id = new.espn_event_id and not stored.is_unlisted
    and (stored.status <> 'final' or stored.is_premature or new.status <> 'scheduled')
    and stored.claimed_id not in (select staged.game_id from staged)
returning stored.claimed_id, stored.game_date, false as is_new, stored.status = 'final' as is_revised
