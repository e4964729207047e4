-- The columns of the table, without its constraints.
create temp table staged as select * from {table} with no data;  -- noqa: AM04

alter table staged add column file_row integer, add column reply_id bigint
