select
    date,
    team,
    player_name,
    status,
    outside_id
from facts.absences
where league = %(league)s and date = %(day)s and team = any(%(teams)s::text[])
