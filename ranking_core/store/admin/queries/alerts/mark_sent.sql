insert into ingest.alerts (subject) values (%(subject)s) on conflict (subject) do update set sent_at = now()
