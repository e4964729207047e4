insert into results.changes (league, affects_from) values (%(league)s, %(day)s)
