delete from facts.games as stored
where game_id = any(%(ids)s::text[])
