select
    min(claimed_id) as claimed_id,
    min(game_date) as game_date
from claims.games
where league = %(league)s
group by game_id
having min(source) <> max(source)
