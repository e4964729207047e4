-- One row per source and topic that has been tried.
select
    source,
    topic,
    last_success,
    data_through,
    is_stale,
    is_standby,
    last_error,
    stands_in_for
from rankings.feeds
order by source, topic;
