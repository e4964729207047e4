select
    p.league,
    p.as_of,
    p.last_success,
    p.last_error,
    p.last_success < max(f.last_success) - interval '36 hours' as is_behind
from rankings.publications as p
inner join facts.leagues as l on p.league = l.league
left join rankings.feeds as f on l.pipeline = f.league and f.topic in ('scores', 'matches')
group by p.league, p.as_of, p.last_success, p.last_error
order by p.league
