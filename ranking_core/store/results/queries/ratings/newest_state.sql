select
    season,
    state
from results.states
where league = %(league)s and method = %(method)s and season <= %(season)s
order by season desc
limit 1
