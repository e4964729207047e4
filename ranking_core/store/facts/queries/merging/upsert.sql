insert into {table} as stored ({key}, {columns})
select
    {key},
    {columns}
from staged
where not is_outranked
order by {key}
on conflict ({key}) do update
    set ({columns}) = row ({merged})
    where row({merged}) is distinct from row({stored_columns})
