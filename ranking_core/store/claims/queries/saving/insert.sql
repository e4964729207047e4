insert into {claims} ({key}, {columns}, import_id, reply_id)
select
    {key},
    {columns},
    %(import_id)s,
    reply_id
from staged
order by {key}
