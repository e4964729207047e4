-- A game's id begins with its date.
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
from facts.player_box_scores
where
    league = %(league)s and game_id >= %(first)s::text and game_id < (%(last)s + 1)::text
    and team = any(%(teams)s::text[])
order by game_id, player_id
