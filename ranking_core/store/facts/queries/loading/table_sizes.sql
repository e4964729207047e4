select
    relname,
    reltuples
from pg_class
where relnamespace = 'facts'::regnamespace and relkind = 'r'
