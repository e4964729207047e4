delete from facts.box_scores
where game_id = any(%(ids)s::text[]);

delete from facts.player_box_scores
where game_id = any(%(ids)s::text[])
