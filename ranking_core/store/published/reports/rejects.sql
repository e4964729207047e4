-- The newest hundred rows that were set aside, and how many there are.
select
    set_aside_at,
    source,
    reason,
    content,
    count(*) over () as rows_in_all
from rankings.rejects
where league is null or league = any(%(pipelines)s)
order by set_aside_at desc
limit 100;
