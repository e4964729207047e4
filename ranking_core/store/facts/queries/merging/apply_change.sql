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
)

select count(*) from changed
