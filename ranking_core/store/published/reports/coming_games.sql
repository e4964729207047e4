-- One row per basketball game of the coming week: the forecast, the market's, and the forecast's parts.
-- The market is the slate's current price, or the closing line of a game that has been played.
select
    g.game_date,
    g.starts_at,
    g.away_team,
    g.home_team,
    g.is_neutral,
    p.home_win_probability,
    coalesce(
        case when m.home_team = g.home_team then m.home_win_probability else 1 - m.home_win_probability end,
        s.market_home_win_probability
    ) as market_home_win_probability,
    p.home_margin,
    coalesce(
        case when m.home_team = g.home_team then m.home_margin else -m.home_margin end,
        0 - s.market_home_spread
    ) as market_home_margin,
    parts.teams_points,
    parts.home_points,
    parts.rest_points,
    parts.absences_points,
    p.as_of,
    case when m.is_closing then 'closing' else s.price_status end as price_status,
    case when m.is_closing is null then s.price_age_hours end as price_age_hours
from rankings.games as g
left join rankings.predictions as p
    on g.league = p.league and p.method = %(method)s and (p.game_date, p.game_id) = (g.game_date, g.game_id)
left join rankings.prediction_parts as parts
    on
        (parts.league, parts.method, parts.game_date, parts.game_id)
        = (p.league, p.method, p.game_date, p.game_id)
left join rankings.market_forecasts as m
    on g.league = m.league and g.game_id = m.game_id and g.status = 'final' and m.is_closing
left join rankings.slate_on_date(%(league)s, %(chosen_day)s, %(method)s) as s on g.game_id = s.game_id
where
    g.league = %(league)s and g.status in ('scheduled', 'final')
    and g.game_date between %(day)s and %(day)s + 6
order by g.game_date, g.starts_at, g.game_id;
