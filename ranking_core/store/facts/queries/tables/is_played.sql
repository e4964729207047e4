select g.status = 'final' from facts.games as g
where g.game_id = stored.game_id
