select
    fitted_through,
    jsonb_object_agg(name, value) as fit
from results.parameters
where league = %(league)s and method = %(method)s
group by fitted_through
order by fitted_through
