-- One row per seed: the team's chance of having it, after any play-in.
select
    as_of,
    seed,
    probability
from rankings.seed_odds
where
    league = %(league)s and team = %(team)s and season = %(season)s
    and as_of = (
        select max(o.as_of) from rankings.season_odds as o
        where o.league = %(league)s and o.as_of <= %(day)s
    )
order by seed;
