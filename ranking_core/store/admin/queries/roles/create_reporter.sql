create role reporter login password %(verifier)s;
alter role reporter set search_path = rankings;
alter role reporter set default_transaction_read_only = on
