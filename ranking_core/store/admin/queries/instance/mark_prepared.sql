update ingest.instance set prepared_for = %(digest)s, is_simulated = is_simulated or %(simulated)s
