-- The staged rows that lose to a stored row of the same key, or of the same group.
update staged set is_outranked = true
from {table} as stored
where
    stored.{leading} between %(lowest)s and %(highest)s
    and ({staged_unit}) = ({stored_unit})
    and ({is_stored_settled}, -facts.place_of(stored.source, %(preference)s))
    > ({is_staged_settled}, -facts.place_of(%(source)s, %(preference)s))
