-- Where do our title odds differ most from the bookmakers'? One row per team.
with choice as materialized (
    select
        league,
        max(as_of) as as_of
    from rankings.season_odds
    where league = 'nba'
    group by league
)

select
    o.team,
    round(o.title_probability::numeric, 3) as title_probability,
    round(o.market_title_probability::numeric, 3) as market_title_probability,
    round((o.title_probability - o.market_title_probability)::numeric, 3) as difference,
    o.as_of - o.market_date as price_age_days
from rankings.season_odds as o
inner join choice on o.league = choice.league and o.as_of = choice.as_of
order by abs(o.title_probability - o.market_title_probability) desc nulls last, o.team asc;
