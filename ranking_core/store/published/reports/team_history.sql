-- One row per date on which the team was rated.
select
    as_of,
    rank,
    rating,
    rating_sd,
    full_strength_rating,
    tonight_rating
from rankings.history
where
    league = %(league)s
    and method = %(method)s
    and team = %(team)s
    and as_of between %(chart_from)s and %(day)s
order by as_of;
