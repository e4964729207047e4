select
    p.*,
    i.is_simulated
from rankings.players_on_date(%(league)s, %(day)s) as p
cross join rankings.instance as i
order by p.rank, p.player_name, p.player_id
