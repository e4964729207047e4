select distinct forecaster from facts.outside_forecasts
where league = %(league)s
order by forecaster
