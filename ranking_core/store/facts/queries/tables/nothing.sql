-- A ground alters results only through the hosts that are inferred from it.
select
    null::text as league,
    null::date as first_day
