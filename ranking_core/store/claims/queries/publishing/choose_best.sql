create temp table best as
with claimed as (
    select
        {stored_key},
        {stored_columns},
        {is_stored_settled} as is_settled,
        coalesce(i.is_override, false) as is_override,
        facts.place_of(stored.source, %(preference)s) as place,
        i.renewed_at
    from {claims} as stored
    left join ingest.imports as i on stored.import_id = i.import_id
    where stored.{leading} = any({touched}) and ({is_publishable})
),

-- A group comes from one source. Files add up, and an override can put one of its rows right.
ranked as (
    select
        *,
        dense_rank() over (partition by {group}, is_override order by place, source) as place_in_group,
        rank() over (
            order by is_settled desc, is_override desc, place asc, source asc, renewed_at desc nulls last
        ) as standing
    from claimed
)

select distinct on ({key})
    {key},
    {chosen}
from ranked
where place_in_group = 1
window one_row as (partition by {key})
order by {key}, standing;

delete from best
where ({is_removal})
