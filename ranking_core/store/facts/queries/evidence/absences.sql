select
    date,
    team,
    coalesce(player_id, -1) as player,
    status,
    coalesce(reason, '') as reason,
    return_date,
    is_out_for_season
from facts.matched_absences
where league = %(league)s and date between %(first)s and %(last)s and team = any(%(teams)s::text[])
order by date, team, player, status, reason, return_date, is_out_for_season
