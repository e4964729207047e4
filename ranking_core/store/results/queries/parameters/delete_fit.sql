delete from results.parameters
where (league, method, fitted_through) = (%(league)s, %(method)s, %(fitted_through)s)
