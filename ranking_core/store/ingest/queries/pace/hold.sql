update ingest.servers
set next_call_at = greatest(next_call_at, clock_timestamp() + %(seconds)s * interval '1 second')
where server = %(server)s
