-- One row: how the team's rating by power moved in a week, in four parts that add up.
select
    as_of,
    compared_with,
    results,
    market,
    injuries,
    roster,
    rating_change
from rankings.rating_changes
where league = %(league)s and team = %(team)s and as_of = %(as_of)s and results is not null;
