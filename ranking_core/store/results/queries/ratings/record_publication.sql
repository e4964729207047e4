insert into results.publications (league, as_of, last_success) values (%(league)s, %(as_of)s, now())
on conflict (league) do update
    set as_of = greatest(publications.as_of, excluded.as_of), last_success = now(), last_error = null
