delete from {table} as stored
where
    {leading} = any({touched})
    and not exists (
        select 1 from best as new  -- noqa: AL05
        where ({new_key}) = ({stored_key})
    )
