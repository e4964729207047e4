with saved as (
    insert into {claims} as stored ({key}, {columns}, import_id, reply_id)
    select
        {key},
        {columns},
        %(import_id)s,
        reply_id
    from staged
    order by {key}
    on conflict ({key}, source, import_id) do update
        set ({columns}, reply_id) = row ({merged}, excluded.reply_id)
        where row({merged}) is distinct from row({stored_columns})
        and ({is_new_settled}) >= ({is_stored_settled})
    returning {leading}, xmax <> 0 as is_revised
)

select
    {leading}::text,
    bool_or(is_revised) as is_revised
from saved
group by {leading}
