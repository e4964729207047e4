select
    league,
    kind,
    severity,
    description,
    remedy,
    game_id,
    source
from rankings.problems
where league = any(%(names)s::text[])
order by severity asc, league asc, kind asc, description desc
