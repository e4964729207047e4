select exists(
    select 1 from {claims}
    where {leading} between %(lowest)s and %(highest)s
    union all
    select 1 from {table}
    where {leading} between %(lowest)s and %(highest)s
)
