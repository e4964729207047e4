-- One row per team: its rank by each method.
select
    team,
    %(ranks)s,
    max(rank) - min(rank) as spread
from unnest(%(methods)s) as methods (name)
cross join lateral rankings.on_date(%(league)s, %(day)s, methods.name)
group by team
order by min(rank) filter (where method = %(method)s), avg(rank), team;
