-- How far do the methods agree today? One row per pair: the correlation of their ranks.
with choice as materialized (
    select
        'nba' as league,
        current_date as day
),

methods as (
    select distinct
        s.league,
        s.method,
        choice.day
    from rankings.scorecard as s
    inner join choice on s.league = choice.league
),

ranks as (
    select
        r.method,
        r.team,
        r.rank
    from methods as m
    cross join rankings.on_date(m.league, m.day, m.method) as r
)

select
    a.method,
    b.method as other_method,
    round(corr(a.rank, b.rank)::numeric, 3) as rank_correlation
from ranks as a
inner join ranks as b on a.team = b.team and a.method < b.method
group by a.method, b.method
order by rank_correlation desc, a.method asc, b.method asc;
