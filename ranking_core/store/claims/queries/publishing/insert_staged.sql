-- `is_publishable` speaks of `stored`.
insert into {table} as stored ({key}, {columns})
select
    {key},
    {columns}
from staged as stored  -- noqa: AL05
where ({is_publishable}) and not ({is_removal})
order by {key}
