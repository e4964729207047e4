delete from ingest.disagreements
where relation = %(relation)s and split_part(row_key, ' ', 1) = any(%(touched)s::text[]);

-- One row per fact and other source, with that source's newest claim.
with contested as (
    select {leading} from {claims}
    where {leading} = any({touched})
    group by {leading}
    having min(source) <> max(source)
),

pairs as (
    select distinct on ({stored_key}, new.source)
        concat_ws(' ', {row_key}) as row_key,
        to_jsonb(stored) as kept,
        to_jsonb(new) as other
    from {table} as stored
    inner join {claims} as new on ({new_key}) = ({stored_key})
    where
        stored.{leading} = any(array(select contested.{leading} from contested))
        and new.{leading} = any(array(select contested.{leading} from contested))
        and new.source <> stored.source
        and {is_rival}
    order by {stored_key}, new.source, -new.import_id
)

insert into
    ingest.disagreements (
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
