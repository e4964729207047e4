select to_regclass('public._yoyo_migration') is not null
