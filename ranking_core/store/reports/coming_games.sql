-- One row per NBA game of the coming week: the forecast, the market's, and the forecast's parts.
select
    g.game_date, g.starts_at, g.away_team, g.home_team, g.is_neutral,
    p.home_win_probability,
    price.home / (price.home + price.away) as market_home_win_probability,
    p.home_margin,
    -l.home_spread as market_home_margin,
    parts.teams_points, parts.home_points, parts.rest_points, parts.absences_points,
    p.as_of
from rankings.games as g
left join rankings.predictions as p
    on p.league = g.league and p.method = %(method)s and (p.game_date, p.game_id) = (g.game_date, g.game_id)
left join rankings.prediction_parts as parts
    on (parts.method, parts.game_date, parts.game_id) = (p.method, p.game_date, p.game_id)
left join rankings.lines as l on g.game_id = l.game_id
-- American odds as chances, which still hold the bookmaker's margin.
cross join lateral (
    select
        greatest(-l.home_moneyline, 100) / (abs(l.home_moneyline) + 100.0) as home,
        greatest(-l.away_moneyline, 100) / (abs(l.away_moneyline) + 100.0) as away
) as price
where g.league = 'nba' and g.status in ('scheduled', 'final') and g.game_date between %(day)s and %(day)s + 6
order by g.game_date, g.starts_at, g.game_id;
