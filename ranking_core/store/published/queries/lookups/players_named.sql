select player_id from facts.player_names
where name_key = %(key)s
