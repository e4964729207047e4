select exists(
    select 1 from {table}
    where {leading} between %(lowest)s and %(highest)s
)
