-- One row per series under way and final scoreline, from the odds that stood on the day.
select
    as_of,
    round,
    team,
    opponent,
    team_wins_so_far,
    opponent_wins_so_far,
    team_wins,
    opponent_wins,
    probability
from rankings.series_odds
where
    league = %(league)s and season = %(season)s
    and as_of = (
        select max(o.as_of) from rankings.season_odds as o
        where o.league = %(league)s and o.as_of <= %(day)s
    )
order by round, team, team_wins - opponent_wins desc;
