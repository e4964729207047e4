insert into ingest.credits (source, credits, read_on) values (%(source)s, %(credits)s, %(today)s)
on conflict (source) do update set credits = excluded.credits, read_on = excluded.read_on
