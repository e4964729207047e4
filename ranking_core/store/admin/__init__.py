"""The database itself: migrations, roles, backups and what it knows of the service."""
