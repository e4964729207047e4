-- Where do our title odds differ most from the bookmakers'? One row per team.
select
    o.team,
    round(o.title_probability::numeric, 3) as title_probability,
    round(o.market_title_probability::numeric, 3) as market_title_probability,
    round((o.title_probability - o.market_title_probability)::numeric, 3) as difference
from rankings.season_odds as o
where o.as_of = (select max(newest.as_of) from rankings.season_odds as newest)
order by abs(o.title_probability - o.market_title_probability) desc nulls last, o.team asc;
