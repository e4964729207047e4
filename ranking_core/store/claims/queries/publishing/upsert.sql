insert into {table} as stored ({key}, {columns})
select
    {key},
    {columns}
from best
except
select
    {key},
    {columns}
from {table}
where {leading} = any({touched})
order by {key}
on conflict ({key}) do update set ({columns}) = row ({new_columns})
