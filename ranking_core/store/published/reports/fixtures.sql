-- One row per game of the coming week, with the chance of each result.
select
    g.game_date,
    g.starts_at,
    g.home_team,
    g.away_team,
    g.is_neutral,
    p.home_win_probability,
    p.draw_probability,
    p.home_margin,
    p.as_of
from rankings.games as g
left join rankings.predictions as p
    on g.league = p.league and p.method = %(method)s and (p.game_date, p.game_id) = (g.game_date, g.game_id)
where
    g.league = %(league)s and g.status in ('scheduled', 'final')
    and g.game_date between %(day)s and %(day)s + 6
order by g.game_date, g.starts_at, g.game_id;
