select
    p.league,
    p.as_of,
    p.rank,
    p.player_id,
    p.player_name,
    p.team,
    p.rating,
    p.offence,
    p.defence,
    p.rating_sd,
    p.minutes,
    p.value_points,
    p.status,
    p.play_probability,
    p.availability,
    p.return_date,
    p.is_out_for_season,
    i.is_simulated
from rankings.players_on_date(%(league)s, %(day)s) as p
cross join rankings.instance as i
order by p.rank, p.player_name, p.player_id
