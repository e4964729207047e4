select
    league,
    source,
    topic,
    last_success,
    data_through,
    is_standby,
    last_error,
    is_stale,
    stands_in_for
from rankings.feeds
order by league, source, topic
