-- Lines with fewer points are too often alike.
select
    player_id,
    game_id,
    team,
    points,
    field_goals_attempted,
    defensive_rebounds,
    assists,
    fouls
from facts.player_box_scores
where game_id = any(%(games)s) and points >= 4
