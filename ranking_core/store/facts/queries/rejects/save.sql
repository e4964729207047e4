insert into ingest.rejects (league, source, reason, content) values %s on conflict do nothing
