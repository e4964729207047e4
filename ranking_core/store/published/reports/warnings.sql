-- What a reader must be told on every view.
select
    is_simulated,
    array(
        select distinct f.source from rankings.feeds as f
        where f.league = %(pipeline)s and f.is_stale
        order by f.source
    ) as stale_sources,
    exists(
        select 1 from rankings.publications as p
        where
            p.league = %(league)s
            and (p.last_error is not null or p.last_success < now() - interval '36 hours')
    ) as is_rating_behind,
    -- Longer than its off-season: old files were imported, and nothing since.
    %(day)s - %(as_of)s > %(longest_break_days)s as is_table_old
from rankings.instance;
