"""What the schema `rankings` says about itself."""

from typing import Any

from ranking_core.store.database import Database


def published_relations(database: Database) -> list[Any]:
    """Each view and function by name, with its comment, and its columns as name, type and comment."""
    return database.rows(
        """
        select
            c.relname::text as name,
            obj_description(c.oid, 'pg_class') as comment,
            array_agg(
                array[a.attname::text, format_type(a.atttypid, a.atttypmod), col_description(c.oid, a.attnum)]
                order by a.attnum
            ) as columns
        from pg_class as c
        inner join pg_attribute as a on a.attrelid = c.oid and a.attnum > 0
        where c.relnamespace = 'rankings'::regnamespace and c.relkind in ('r', 'v', 'm')
        group by c.oid, c.relname
        union all
        select
            format('%s(%s)', proname, array_to_string(proargnames, ', ')),
            obj_description(oid, 'pg_proc'),
            '{}'
        from pg_proc
        where pronamespace = 'rankings'::regnamespace
        order by name
        """
    )
