-- A recorded difference ends when either source speaks anew, unless it is found again.
delete from ingest.disagreements as earlier
using staged
where
    (earlier.relation, earlier.row_key) = (%(relation)s, concat_ws(' ', {row_key}))
    and earlier.league = coalesce(to_jsonb(staged) ->> 'league', earlier.league)
    and (
        earlier.other_source = staged.source
        or earlier.kept_source = staged.source
        and earlier.kept_value <> to_jsonb(staged) ->> earlier.column_name
    );

with pairs as (
    select
        concat_ws(' ', {row_key}) as row_key,
        case when staged.is_outranked then to_jsonb(stored) else to_jsonb(staged) end as kept,
        case when staged.is_outranked then to_jsonb(staged) else to_jsonb(stored) end as other
    from staged
    inner join {table} as stored on ({staged_key}) = ({stored_key})
    where
        stored.{leading} between %(lowest)s and %(highest)s
        and stored.source <> %(source)s
        and ({is_staged_settled}) = ({is_stored_settled})
)

insert into ingest.disagreements (
    relation, row_key, column_name, kept_source, kept_value, other_source, other_value, league
)
select
    %(relation)s,
    row_key,
    column_name,
    kept ->> 'source' as kept_source,
    kept ->> column_name as kept_value,
    other ->> 'source' as other_source,
    other ->> column_name as other_value,
    -- A host has its match's league.
    coalesce(kept ->> 'league', m.league) as league
from pairs
left join facts.matches as m on pairs.row_key = m.game_id
cross join unnest(%(compared)s) as compared (column_name)
where kept ->> column_name <> other ->> column_name
on conflict (relation, row_key, column_name, other_source, league) do update
    set
        kept_source = excluded.kept_source,
        kept_value = excluded.kept_value,
        other_value = excluded.other_value
