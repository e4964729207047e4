-- One row per team and date on which any price moved.
with prices as (
    select
        date,
        team,
        title_odds,
        win_total
    from facts.futures
    where league = %(league)s and date between %(first)s and %(last)s
),

listings as (
    select
        date,
        array_agg((team, title_odds, win_total)::text order by team) as listing
    from prices
    group by date
),

moves as (
    select
        date,
        coalesce(listing <> lag(listing) over (order by date), true) as has_moved
    from listings
)

select
    p.date,
    p.team,
    p.title_odds::float8 as title_odds,
    p.win_total
from prices as p
inner join moves as m on p.date = m.date
where m.has_moved and p.team = any(%(teams)s::text[])
order by p.date, p.team
