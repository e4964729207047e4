select
    source,
    is_stale,
    data_through,
    last_error
from rankings.freshness
