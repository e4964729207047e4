update ingest.imports set undone_at = now()
where import_id = %(import_id)s;

delete from ingest.rejects
where import_id = %(import_id)s;

-- The players that nobody else tells of.
create temp table forgotten as
select p.player_id from facts.players as p
except
select b.player_id from claims.player_box_scores as b;

delete from facts.player_ids
where player_id in (select f.player_id from forgotten as f);

delete from facts.player_names
where player_id in (select f.player_id from forgotten as f);

delete from facts.player_stints
where player_id in (select f.player_id from forgotten as f);

delete from facts.players
where player_id in (select f.player_id from forgotten as f);

drop table forgotten
