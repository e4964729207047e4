-- One row per open problem of the leagues that are on, errors first.
select
    league,
    kind,
    severity,
    first_seen,
    description,
    remedy,
    game_id,
    source,
    count(*) over () as rows_in_all
from rankings.problems
where league = any(%(leagues)s) or league = any(%(pipelines)s)
order by severity asc, first_seen desc, league asc, kind asc, description desc
limit 100;
