-- A game's id begins with its date.
update staged set game_date = left(game_id, 10)::date
