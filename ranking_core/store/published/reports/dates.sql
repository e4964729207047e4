-- The day to show, and the date of the table that stood on it.
with chosen as (
    select coalesce(%(day)s, max(as_of), current_date) as day
    from rankings.publications
    where league = %(league)s
)

select
    chosen.day,
    (
        select max(h.as_of) from rankings.history as h
        where h.league = %(league)s and h.method = %(method)s and h.as_of <= chosen.day
    ) as as_of,
    (
        select min(h.as_of) from rankings.history as h
        where h.league = %(league)s and h.method = %(method)s
    ) as first_as_of
from chosen;
