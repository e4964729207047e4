-- What a reader must be told on every view.
select
    is_simulated,
    array(select source from rankings.freshness where is_stale order by source) as stale_sources,
    exists (
        select 1 from rankings.publications
        where league = %(league)s and (last_error is not null or last_success < now() - interval '36 hours')
    ) as is_rating_behind,
    -- Longer than any off-season: old files were imported, and nothing since.
    %(day)s - %(as_of)s > 150 as is_table_old
from rankings.instance;
