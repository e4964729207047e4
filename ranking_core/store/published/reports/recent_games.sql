-- The last thirty results, each with the forecast as of its own date.
with recent as (
    select
        game_id,
        game_date,
        home_team,
        away_team,
        is_neutral,
        home_score,
        away_score,
        winner,
        result,
        margin,
        ground
    from rankings.games
    where
        league = %(league)s and status = 'final'
        and game_date between %(chart_from)s and %(day)s and end_date < %(day)s
    order by game_date desc, game_id desc
    limit 30
)

select
    g.game_date,
    g.home_team,
    g.away_team,
    g.is_neutral,
    g.home_score,
    g.away_score,
    g.winner,
    g.result,
    g.margin,
    g.ground,
    p.home_win_probability,
    p.draw_probability,
    p.home_margin,
    case when m.home_team = g.home_team then m.home_margin else -m.home_margin end as market_home_margin
from recent as g
left join rankings.predictions as p
    on p.league = %(league)s and p.method = %(method)s and (p.game_date, p.game_id) = (g.game_date, g.game_id)
left join rankings.market_forecasts as m on m.league = %(league)s and g.game_id = m.game_id
order by g.game_date desc, g.game_id desc;
