-- Who rose and fell most in the last 30 days? One row per team.
with choice as materialized (
    select
        'nba' as league,
        30 as days
),

newest as (
    select
        l.league,
        l.team,
        l.rank,
        l.rating,
        l.as_of - choice.days as day_before
    from rankings.latest as l
    inner join choice on l.league = choice.league
)

select
    n.team,
    n.rank,
    earlier.rank - n.rank as places_gained,
    round((n.rating - earlier.rating)::numeric, 2) as rating_change
from newest as n
inner join rankings.on_date(n.league, n.day_before) as earlier on n.team = earlier.team
order by abs(n.rating - earlier.rating) desc, n.team asc;
