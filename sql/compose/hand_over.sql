-- Gives the service's account this database, and whatever the superuser has made in it, in one transaction.
-- `reassign owned` would do, but refuses the superuser that owns the system's catalogs.
do $$
declare
    target text;
begin
    execute format('alter database %I owner to rankings_service', current_database());

    for target in
        with owned (classid, objid, owner) as (
            select tableoid, oid, nspowner from pg_namespace
            where nspname !~ '^pg_'
            union all
            select tableoid, oid, relowner from pg_class
            where relkind in ('r', 'p', 'v', 'm', 'S') and relpersistence <> 't'
            union all
            select tableoid, oid, proowner from pg_proc
            union all
            select tableoid, oid, typowner from pg_type
        )

        select format('%s %s', replace(described.type, 'composite ', ''), described.identity)
        from owned, pg_identify_object(owned.classid, owned.objid, 0) as described
        where
            owned.owner = to_regrole(current_user)
            and owned.objid >= 16384  -- Postgres's own objects have lower ids.
            -- An extension keeps its parts. A table takes its row type and its sequences along.
            and not exists (
                select from pg_depend as d
                where
                    (d.classid, d.objid, d.objsubid) = (owned.classid, owned.objid, 0)
                    and (d.deptype in ('e', 'i') or (d.deptype = 'a' and described.type = 'sequence'))
            )
    loop
        execute format('alter %s owner to rankings_service', target);
    end loop;
end
$$;
