-- One row per league: when it was last rated, or until then, how many of its results have been loaded.
select
    l.league,
    l.title,
    p.as_of,
    p.last_success,
    p.last_error,
    case when p.as_of is null then (
        select count(*) from rankings.games as g
        where g.league = l.league and g.status = 'final'
    ) end as results_waiting
from rankings.leagues as l
left join rankings.publications as p on l.league = p.league
order by l.sport desc, l.title asc;
