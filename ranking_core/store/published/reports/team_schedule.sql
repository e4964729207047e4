-- The team's next ten games. Forecasts reach a week ahead.
select
    g.game_date,
    case when g.home_team = %(team)s then g.away_team else g.home_team end as opponent,
    opponent.rank as opponent_rank,
    g.home_team = %(team)s as is_home,
    g.is_neutral,
    case
        when g.home_team = %(team)s then p.home_win_probability
        else 1 - p.home_win_probability - p.draw_probability
    end as win_probability,
    case when g.home_team = %(team)s then p.home_margin else -p.home_margin end as margin
from rankings.games as g
left join rankings.predictions as p
    on g.league = p.league and p.method = %(method)s and (p.game_date, p.game_id) = (g.game_date, g.game_id)
left join rankings.on_date(%(league)s, %(as_of)s, %(method)s) as opponent
    on opponent.team in (g.home_team, g.away_team) and opponent.team <> %(team)s
where
    g.league = %(league)s and %(team)s in (g.home_team, g.away_team) and g.status in ('scheduled', 'final')
    and g.game_date between %(day)s and %(day)s + 120
order by g.game_date, g.game_id
limit 10;
