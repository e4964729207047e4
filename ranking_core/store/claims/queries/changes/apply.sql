with changed as (
    {change}
    returning stored.*
),

affected as (
    {affects}
),

marks as (
    insert into results.changes (league, affects_from)
    select
        unnest(l.family) as league,
        a.first_day
    from affected as a
    inner join facts.leagues as l on a.league = l.league
),

unchecked as (
    update facts.leagues as l set unchecked_from = a.first_day
    from affected as a
    where a.league = l.league and coalesce(a.first_day < l.unchecked_from, true)
)

select coalesce(array_agg({leading}::text), array[]::text[]) from changed
