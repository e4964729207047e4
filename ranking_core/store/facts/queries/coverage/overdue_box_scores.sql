with teams as (
    select max(game_id) as game_id from facts.box_scores
    where league = %(league)s
),

players as (
    select max(game_id) as game_id from facts.player_box_scores
    where league = %(league)s
)

select min(g.game_date)
from facts.games as g
cross join teams
cross join players
where
    g.league = %(league)s and g.status = 'final' and g.game_date between %(first)s and %(last)s
    and (
        coalesce(g.game_id > teams.game_id, true)
        or g.stage = 'regular' and coalesce(g.game_id > players.game_id, true)
    )
