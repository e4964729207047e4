select l.game_id from facts.lines as l
where
    l.league = %(league)s and l.source = %(source)s
    and not exists (
        select 1 from facts.games as g
        where g.game_id = l.game_id
    )
    and exists (
        select 1 from facts.games as g
        where g.league = l.league and g.game_date in (l.game_date - 1, l.game_date)
    )
order by l.game_id
