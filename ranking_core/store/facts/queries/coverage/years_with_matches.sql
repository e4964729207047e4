select distinct
    league,
    extract(year from game_date)::integer as year
from facts.matches
where game_date >= %(first)s
