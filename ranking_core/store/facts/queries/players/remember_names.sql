insert into facts.player_names (name_key, player_id) values %s on conflict do nothing
