select
    league,
    as_of,
    last_success,
    last_error
from rankings.publications
order by league
