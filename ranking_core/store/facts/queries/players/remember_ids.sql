insert into facts.player_ids (league, outside_id, player_id) values %s on conflict do nothing
