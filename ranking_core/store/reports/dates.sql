-- The day to show, and the date of the table that stood on it.
select
    chosen.day,
    (
        select max(as_of) from rankings.history
        where league = %(league)s and method = %(method)s and as_of <= chosen.day
    ) as as_of,
    (select min(as_of) from rankings.history where league = %(league)s and method = %(method)s) as first_as_of
from (
    select coalesce(%(day)s, (select as_of from rankings.publications where league = %(league)s), current_date) as day
) as chosen;
