-- What a new group no longer has. A reply holds whole groups, but a file may hold part of one.
delete from {table} as stored
where
    {leading} between %(lowest)s and %(highest)s
    and (
        {group}) in (
        select {group} from staged
        where not is_outranked
    )
    and (stored.source <> %(source)s or stored.source <> 'import')
    and not exists (
        select 1 from staged
        where ({staged_key}) = ({stored_key})
    )
