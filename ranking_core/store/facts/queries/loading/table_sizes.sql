select
    relnamespace::regnamespace::text as schema_name,
    relname,
    reltuples
from pg_class
where relnamespace in ('facts'::regnamespace, 'claims'::regnamespace) and relkind = 'r'
