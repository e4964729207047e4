-- Jobs take turns by these locks, so a reader who held one would stop them.
-- For an account that is not a superuser, neither statement does anything.
grant execute on function
pg_advisory_lock(bigint), pg_advisory_lock_shared(bigint),
pg_advisory_xact_lock(bigint), pg_advisory_xact_lock_shared(bigint),
pg_try_advisory_lock(bigint), pg_try_advisory_lock_shared(bigint),
pg_try_advisory_xact_lock(bigint), pg_try_advisory_xact_lock_shared(bigint)
to pg_database_owner;

revoke execute on function
pg_advisory_lock(bigint), pg_advisory_lock_shared(bigint),
pg_advisory_xact_lock(bigint), pg_advisory_xact_lock_shared(bigint),
pg_try_advisory_lock(bigint), pg_try_advisory_lock_shared(bigint),
pg_try_advisory_xact_lock(bigint), pg_try_advisory_xact_lock_shared(bigint)
from public
