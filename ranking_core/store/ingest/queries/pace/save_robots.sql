update ingest.servers set robots_txt = %(text)s, robots_read_at = now()
where server = %(server)s
