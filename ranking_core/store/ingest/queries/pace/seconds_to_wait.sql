select extract(epoch from next_call_at - clock_timestamp()) from ingest.servers
where server = %(server)s
