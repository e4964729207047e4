-- A refit through the same day wins over a shipped fit.
delete from shipped
where (method, fitted_through) in (
    select
        p.method,
        p.fitted_through
    from results.parameters as p
    where p.league = %(league)s and p.source = 'refit'
);

with stored as (
    select
        method,
        fitted_through,
        name,
        value
    from results.parameters
    where league = %(league)s and source = 'shipped'
)

select min(coalesce(stored.fitted_through, shipped.fitted_through))
from stored
full join shipped
    on
        stored.method = shipped.method
        and stored.fitted_through = shipped.fitted_through
        and stored.name = shipped.name
where stored.value is distinct from shipped.value
