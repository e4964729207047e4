insert into results.publications (league, last_error) values (%(league)s, %(error)s)
on conflict (league) do update set last_error = excluded.last_error
