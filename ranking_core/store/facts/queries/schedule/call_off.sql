update facts.games as stored
set status = case when stage = 'regular' then 'postponed' else 'cancelled' end
where game_id = any(%(ids)s::text[])
