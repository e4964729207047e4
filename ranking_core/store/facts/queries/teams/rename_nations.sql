update claims.matches as stored
set
    first_team = one.nation,
    second_team = other.nation,
    winner
    = case stored.winner when stored.first_team then one.nation when stored.second_team then other.nation end
from facts.cricket_teams as one, facts.cricket_teams as other
where
    (one.team_id, other.team_id) = (stored.first_team_id, stored.second_team_id)
    and (one.nation, other.nation) <> (stored.first_team, stored.second_team)
    and one.nation <> other.nation
returning stored.game_id
