with newest as (
    select
        max(greatest(
            (
                select max(g.game_date) from facts.games as g
                where
                    l.sport <> 'cricket'  -- Or all games are read in search of one of its own.
                    and g.league = l.league and g.status = 'final' and g.game_date <= %(today)s
            ),
            (
                select max(m.game_date) from facts.matches as m
                where m.league = l.league and m.game_date <= %(today)s
            )
        )) as last_day
    from facts.leagues as l
    where %(name)s in (l.league, l.pipeline)
)

select
    last_day,
    (
        select min(g.game_date) from facts.games as g
        where g.league = %(name)s and g.status = 'scheduled' and g.game_date > newest.last_day
    ) as next_day
from newest
