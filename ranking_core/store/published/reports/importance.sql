-- One row per coming game and side, the weightiest first: its chances after a win and after a loss.
select
    as_of,
    game_date,
    team,
    opponent,
    playoff_if_win,
    playoff_if_loss,
    title_if_win,
    title_if_loss
from rankings.importance
where
    league = %(league)s and game_date >= %(day)s
    and as_of = (
        select max(o.as_of) from rankings.season_odds as o
        where o.league = %(league)s and o.as_of <= %(day)s
    )
order by playoff_swing + title_swing desc, game_date asc, team asc;
