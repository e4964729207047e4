select migration_id from public._yoyo_migration
