insert into {table} as stored ({key}, {columns})
select
    {key},
    {columns}
from staged as stored
where ({is_publishable})
order by {key}
