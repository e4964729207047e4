select
    change_id,
    affects_from
from results.changes
where league = %(league)s
