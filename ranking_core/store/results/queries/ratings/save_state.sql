insert into results.states (league, method, season, state) values (
    %(league)s, %(method)s, %(season)s, %(state)s
)
on conflict (
    league, method, season) do update set state = excluded.state
where states.state <> excluded.state
