-- Up to a hundred values on which two sources differ, latest games first.
select
    relation,
    row_key,
    column_name,
    kept_source,
    kept_value,
    other_source,
    other_value
from rankings.disagreements
where league = any(%(leagues)s)
order by row_key desc, relation asc, column_name asc
limit 100;
