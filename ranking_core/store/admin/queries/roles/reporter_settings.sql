-- The names of the role's own settings in this database.
select split_part(unnest(s.setconfig), '=', 1) as name
from pg_db_role_setting as s
inner join pg_database as d on s.setdatabase = d.oid
where s.setrole = to_regrole('reporter') and d.datname = current_database()
