-- A move with no source is for the claimants that have none of their own.
with moves as (
    select * from unnest(%(old)s::text[], %(new)s::text[], %(sources)s::text[], %(imports)s::integer[])
        as listed (old_id, new_id, source, import_id)
),

taken as (
    delete from {claims} as c
    where
        exists (
            select 1 from moves as m
            where
                m.old_id = c.game_id
                and (m.source is null or (m.source, m.import_id) = (c.source, c.import_id))
        )
    returning c as claim, c.game_id, c.source, c.import_id
)

insert into {claims}
select moved.*  -- noqa: AM04
from taken
cross join
    lateral (
        select m.new_id from moves as m
        where
            m.old_id = taken.game_id
            and (m.source is null or (m.source, m.import_id) = (taken.source, taken.import_id))
        order by m.source nulls last
        limit 1
    ) as target
cross join
    jsonb_populate_record(
        taken.claim, jsonb_build_object('game_id', target.new_id, 'game_date', left(target.new_id, 10))
    ) as moved
order by target.new_id
on conflict do nothing
