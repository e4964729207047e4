select
    unchecked_from,
    checked_on
from facts.leagues
where league = %(league)s
