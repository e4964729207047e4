-- One row per seed: the team's chance of having it after the play-in.
select as_of, seed, probability
from rankings.seed_odds
where
    team = %(team)s and season = %(season)s
    and as_of = (select max(as_of) from rankings.season_odds where as_of <= %(day)s)
order by seed;
