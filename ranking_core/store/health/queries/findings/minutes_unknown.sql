select
    g.game_date as first_day,
    g.game_date as last_day,
    g.game_id,
    format('%%s: the minutes of %%s players are not known', g.game_id, count(*)) as description,
    false as is_serious
from facts.player_box_scores as p
inner join facts.games as g on p.game_id = g.game_id
where p.league = %(league)s and p.game_id >= %(since)s::text and p.minutes is null and p.source <> 'import'
group by g.game_id
