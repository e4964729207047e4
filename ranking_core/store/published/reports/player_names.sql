-- One row per player on a team, best first.
select
    player_name,
    team
from rankings.players_on_date(%(league)s, %(day)s)
order by rank;
