"""Jobs that keep the service well: setup, status, alerts, backups and pruning."""
