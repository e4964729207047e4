-- What a new group no longer has.
delete from {claims} as stored
where
    {leading} between %(lowest)s and %(highest)s
    and (source, import_id) = (%(source)s, %(import_id)s)
    and ({group}) in (
        select {group} from staged
        where not coalesce(reply_id = any(%(partial)s::bigint[]), false)
    )
    and not exists (
        select 1 from staged as new  -- noqa: AL05
        where ({new_key}) = ({stored_key})
    )
returning {leading}::text
