-- One row per session that the application waits for. Autovacuum has no user, and gives way by itself.
-- Without the right to watch a session, its state and the start of its transaction are null.
select distinct
    blocker.pid,
    blocker.usename as role,
    blocker.application_name,
    blocker.state,
    date_trunc('second', blocker.xact_start) as since,
    held.virtualtransaction as transaction_id
from pg_stat_activity as waiter
inner join pg_stat_activity as blocker on blocker.pid = any(pg_blocking_pids(waiter.pid))
inner join pg_locks as held on blocker.pid = held.pid
where
    waiter.application_name = %(application)s
    and waiter.wait_event_type = 'Lock'
    and blocker.usename is not null
order by blocker.pid
