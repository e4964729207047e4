select true from facts.matches as m
where m.game_id = stored.game_id
