select prepared_for from ingest.instance
