insert into ingest.rejects (league, source, import_id, reason, content) values %s on conflict do nothing
