select
    team_id,
    nation
from facts.cricket_teams
