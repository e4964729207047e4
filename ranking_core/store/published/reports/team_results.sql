-- The team's last ten results, each with the chance that it was given beforehand.
with recent as (
    select
        game_id,
        game_date,
        is_neutral,
        winner,
        result,
        margin,
        home_team = %(team)s as is_home,
        case when home_team = %(team)s then away_team else home_team end as opponent,
        case when home_team = %(team)s then home_score else away_score end as points,
        case when home_team = %(team)s then away_score else home_score end as opponent_points
    from rankings.games
    where
        league = %(league)s and %(team)s in (home_team, away_team) and status = 'final'
        and game_date between %(chart_from)s and %(day)s and end_date < %(day)s
    order by game_date desc, game_id desc
    limit 10
)

select
    g.game_date,
    g.opponent,
    g.is_home,
    g.is_neutral,
    g.winner,
    g.points,
    g.opponent_points,
    g.result,
    g.margin,
    case
        when g.is_home then p.home_win_probability else 1 - p.home_win_probability - p.draw_probability
    end as win_probability
from recent as g
left join rankings.predictions as p
    on p.league = %(league)s and p.method = %(method)s and (p.game_date, p.game_id) = (g.game_date, g.game_id)
order by g.game_date desc, g.game_id desc;
