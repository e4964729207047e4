-- A replay of earlier dates says nothing of how fresh the newest is.
insert into results.publications as p (league, as_of, last_success, odds_due_from)
values (%(league)s, %(as_of)s, now(), %(first)s)
on conflict (league) do update
    set
        as_of = greatest(p.as_of, excluded.as_of),
        last_success = case when excluded.as_of < p.as_of then p.last_success else now() end,
        last_error = case when excluded.as_of < p.as_of then p.last_error end,
        odds_due_from = least(p.odds_due_from, excluded.odds_due_from)
