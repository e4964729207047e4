insert into facts.hosts as stored (game_id, host, source)
select
    game_id,
    host,
    'ground' as source
from inferred
on conflict do nothing
