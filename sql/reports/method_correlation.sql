-- How far do the methods agree today? One row per pair: the correlation of their ranks.
with choice as (
    select
        league,
        as_of
    from rankings.publications
    where league = 'nba'
),

methods as (
    select distinct
        h.method,
        choice.league,
        choice.as_of
    from rankings.history as h
    inner join choice on h.league = choice.league and h.as_of > choice.as_of - 365
),

ranks as (
    select
        r.method,
        r.team,
        r.rank
    from methods as m
    cross join rankings.on_date(m.league, m.as_of, m.method) as r
)

select
    a.method,
    b.method as other_method,
    round(corr(a.rank, b.rank)::numeric, 3) as rank_correlation
from ranks as a
inner join ranks as b on a.team = b.team and a.method < b.method
group by a.method, b.method
order by rank_correlation desc, a.method asc, b.method asc;
