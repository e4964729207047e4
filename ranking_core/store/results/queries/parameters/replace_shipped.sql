delete from results.parameters
where league = %(league)s and source = 'shipped';

insert into results.parameters (league, method, fitted_through, name, value, source)
select
    league,
    method,
    fitted_through,
    name,
    value,
    source
from shipped
