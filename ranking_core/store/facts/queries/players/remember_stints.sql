insert into facts.player_stints (player_id, team, year) values %s on conflict do nothing
