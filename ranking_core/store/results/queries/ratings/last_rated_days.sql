select
    method,
    max(as_of) as as_of
from results.ratings
where league = %(league)s
group by method
