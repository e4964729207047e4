insert into ingest.servers (server, next_call_at)
values (%(server)s, clock_timestamp() + %(pause)s * interval '1 second')
on conflict (
    server) do update set next_call_at = excluded.next_call_at
where servers.next_call_at <= clock_timestamp()
