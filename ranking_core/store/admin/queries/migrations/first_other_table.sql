-- Of the tables that are neither Postgres's, an extension's nor yoyo's.
select min(c.oid::regclass::text)
from pg_class as c
inner join pg_namespace as n on c.relnamespace = n.oid
where
    c.relkind in ('r', 'p')
    and c.relpersistence != 't'
    and n.nspname not in ('pg_catalog', 'information_schema')
    and strpos(c.relname, 'yoyo') = 0
    and not exists (
        select 1 from pg_depend as d
        where d.objid = c.oid and d.deptype = 'e'
    )
