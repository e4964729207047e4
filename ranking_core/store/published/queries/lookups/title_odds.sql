-- The teams that can win the title on a date, favourite first.
select
    team,
    title_probability
from rankings.season_odds
where league = %(league)s and as_of = %(day)s and title_probability > 0
order by title_probability desc, team asc
