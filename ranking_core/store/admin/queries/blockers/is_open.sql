select exists(
    select 1 from pg_locks
    where pid = %(pid)s and virtualtransaction = %(transaction_id)s
)
