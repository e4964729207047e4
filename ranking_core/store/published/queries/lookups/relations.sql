select
    c.relname::text as name,
    obj_description(c.oid, 'pg_class') as comment,
    array_agg(
        array[a.attname::text, format_type(a.atttypid, a.atttypmod), col_description(c.oid, a.attnum)]
        order by a.attnum
    ) as columns
from pg_class as c
inner join pg_attribute as a on c.oid = a.attrelid and a.attnum > 0
where c.relnamespace = 'rankings'::regnamespace and c.relkind in ('r', 'v', 'm')
group by c.oid, c.relname
union all
select
    proname || '(' || array_to_string(proargnames[1:pronargs], ', ') || ')' as name,
    obj_description(oid, 'pg_proc') as comment,
    array[]::text[] as columns
from pg_proc
where pronamespace = 'rankings'::regnamespace
order by name
