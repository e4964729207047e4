select exists(
    select 1 from pg_database
    where datname = %(name)s
)
