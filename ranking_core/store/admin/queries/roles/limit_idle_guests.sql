alter database {database} set idle_in_transaction_session_timeout = {limit};
alter role current_user in database {database} set idle_in_transaction_session_timeout = 0
