insert into ingest.rejects (source, reason, content) values %s on conflict do nothing
