select pg_cancel_backend(pid) from pg_stat_activity
where application_name = %(application)s and wait_event_type = 'Lock'
