-- One row per league that is on, source and topic that has been tried.
select
    source,
    topic,
    last_success,
    data_through,
    is_stale,
    is_standby,
    last_error,
    stands_in_for,
    league
from rankings.feeds
where league = any(%(pipelines)s)
order by array_position(%(pipelines)s, league), source, topic;
