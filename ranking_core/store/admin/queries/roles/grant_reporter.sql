create schema if not exists rankings;
revoke create, temporary on database {database} from public;
revoke create on schema public from public;
revoke execute on function lo_creat(integer), lo_create(oid), lo_from_bytea(oid, bytea) from public;
grant connect on database {database} to reporter;
grant usage on schema rankings to reporter;
grant select on all tables in schema rankings to reporter;
grant execute on all functions in schema rankings to reporter
