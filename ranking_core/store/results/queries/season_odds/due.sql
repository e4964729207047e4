select
    odds_night,
    array(
        select distinct o.as_of from results.season_odds as o
        where o.league = p.league and o.as_of between p.odds_due_from and %(last)s
    ) as stale_days
from results.publications as p
where league = %(league)s
