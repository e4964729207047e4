-- One row per player of the team, by expected minutes.
select
    as_of,
    rank,
    player_name,
    minutes,
    rating,
    rating_sd,
    offence,
    defence,
    status
from rankings.players_on_date(%(league)s, %(day)s)
where team = %(team)s
order by minutes desc, rank asc, player_name asc;
