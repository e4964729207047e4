insert into {table} as stored ({key}, {columns})
select
    {key},
    {columns}
from staged
order by {key}
