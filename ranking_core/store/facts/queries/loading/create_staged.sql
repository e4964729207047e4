create temp table staged as
select *, 0 as file_row, false as is_outranked from {table} limit 0;

alter table staged alter column is_outranked set default false
