-- What a reader must be told on every view.
with errors as (
    select
        kind,
        source,
        description
    from rankings.problems
    where league in (%(league)s, %(pipeline)s) and severity = 'error'
)

select
    i.is_simulated,
    array(
        select distinct e.source from errors as e
        where e.source is not null
        order by e.source
    ) as stale_sources,
    exists(
        select 1 from errors as e
        where e.kind in ('not_published', 'rating_overdue')
    ) as is_rating_behind,
    array(
        select e.description from errors as e
        where e.source is null and e.kind not in ('not_published', 'rating_overdue')
        order by e.kind, e.description  -- noqa: RF01
    ) as data_errors,
    -- Longer than its off-season: old files were imported, and nothing since.
    %(day)s - %(as_of)s > %(longest_break_days)s as is_table_old
from rankings.instance as i;
