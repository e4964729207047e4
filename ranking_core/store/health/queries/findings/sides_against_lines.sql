select
    min(g.game_date) as first_day,
    max(g.game_date) as last_day,
    format('has another home team than the betting line in %%s games, such as %%s', count(*), min(g.game_id))
        as description,
    count(*) >= 10 or bool_or(l.source = g.source and l.source <> 'import') as is_serious
from facts.games as g
inner join facts.lines as l on g.game_id = l.game_id
where g.league = %(league)s and g.game_date >= %(since)s and not g.is_neutral and g.home_team <> l.home_team
group by g.season
