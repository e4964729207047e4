-- Every table but those in which a new database has rows already.
select
    schemaname,
    tablename
from pg_tables
where
    schemaname not in ('pg_catalog', 'information_schema')
    and strpos(tablename, 'yoyo') = 0
    and schemaname || '.' || tablename not in (
        'facts.leagues',
        'facts.teams',
        'ingest.instance',
        'ingest.alerts',
        'ingest.problems',
        'results.parameters',
        'results.changes'
    )
