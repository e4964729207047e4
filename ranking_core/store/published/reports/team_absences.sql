-- The team's players who are listed or missing games, the most missed first.
select
    as_of as date,
    player_name,
    status,
    minutes,
    value_points,
    play_probability,
    return_date,
    is_out_for_season
from rankings.players_on_date(%(league)s, %(day)s)
where team = %(team)s and status is not null
order by value_points * (1 - play_probability) desc, player_name asc;
