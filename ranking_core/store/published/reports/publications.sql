-- One row per league that is on: when it was last rated, or until then, how many results have been loaded.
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
where l.league = any(%(leagues)s)
order by l.sport = 'cricket', l.title;
