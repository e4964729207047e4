-- The service's account in Compose, and the rights that only a superuser can take from `reporter`.
do $$
begin
    if to_regrole('rankings_service') is null then
        create role rankings_service login;
    end if;
end
$$;

revoke all on database postgres, template1 from public;

-- The service repeats this revocation, which is an error for an account with no right to the functions.
grant execute on function lo_creat(integer), lo_create(oid), lo_from_bytea(oid, bytea) to rankings_service;
revoke execute on function lo_creat(integer), lo_create(oid), lo_from_bytea(oid, bytea) from public;

alter role rankings_service password %(verifier)s;  -- noqa: PRS
