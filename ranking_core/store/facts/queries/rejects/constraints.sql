-- One row per constraint of a table: why a row is refused, and the condition under which it is.
select
    attname || ' is missing' as reason,
    quote_ident(attname) || ' is null' as condition
from pg_attribute
where attrelid = %(table)s::regclass and attnum > 0 and attnotnull
union all
select
    'failed the check that ' || replace(conname, '_', ' ') as reason,
    'not ' || pg_get_expr(conbin, conrelid)
    -- A claim can say that there is no such game, and a fact cannot.
    || case when conname = 'the_status_is_known' then ' and status <> ''removed''' else '' end as condition
from pg_constraint
where conrelid = %(table)s::regclass and contype = 'c'
union all
select
    case a.attname
        when 'game_id' then 'its game is not loaded (import the games or the team box scores first)'
        else a.attname || ' is unknown'
    end as reason,
    format(
        'not exists (select from %%s as r where r.%%I = staged.%%I)',
        c.confrelid::regclass, r.attname, a.attname
    ) as condition
from pg_constraint as c
inner join pg_attribute as a on (a.attrelid, a.attnum) = (c.conrelid, c.conkey[1])
inner join pg_attribute as r on (r.attrelid, r.attnum) = (c.confrelid, c.confkey[1])
where c.conrelid = %(table)s::regclass and c.contype = 'f'
