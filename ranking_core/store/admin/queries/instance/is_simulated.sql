select is_simulated from ingest.instance
