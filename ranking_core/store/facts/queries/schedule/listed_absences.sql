select
    date,
    team,
    player_name,
    status,
    outside_id,
    reason,
    return_date,
    is_out_for_season
from claims.absences
where league = %(league)s and source = %(source)s and date = %(day)s and team = any(%(teams)s::text[])
