-- A game's id begins with its date.
with lines as (
    select
        p.*,
        case when p.team = g.home_team then g.home_score else g.away_score end
        - sum(p.points) over (partition by p.game_id, p.team) as missing_points
    from facts.player_box_scores as p
    inner join facts.games as g on p.game_id = g.game_id
    where
        p.league = %(league)s and p.game_id >= %(first)s::text and p.game_id < (%(last)s + 1)::text
        and g.league = %(league)s and g.game_date between %(first)s and %(last)s
        and p.team = any(%(teams)s::text[])
)

-- A part of a lineup is left out, since everyone else would seem to have missed the game.
select
    game_id as game,
    team,
    player_id as player,
    minutes,
    points,
    field_goals_made,
    field_goals_attempted,
    threes_made,
    threes_attempted,
    free_throws_made,
    free_throws_attempted,
    offensive_rebounds,
    defensive_rebounds,
    assists,
    steals,
    blocks,
    turnovers,
    fouls,
    plus_minus
from lines
where coalesce(missing_points, 0) <= 3
order by game_id, player_id
