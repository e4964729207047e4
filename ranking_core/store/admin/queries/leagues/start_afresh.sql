update facts.games as g set season = calendar.season
from unnest(%(days)s::date[], %(seasons)s::integer[]) as calendar (day, season)
where g.league = %(league)s and g.game_date = calendar.day and g.season <> calendar.season;

update claims.games as g set season = calendar.season
from unnest(%(days)s::date[], %(seasons)s::integer[]) as calendar (day, season)
where g.league = %(league)s and g.game_date = calendar.day and g.season <> calendar.season;

update facts.leagues set unchecked_from = '1800-01-01'
where league = %(league)s;

delete from results.states
where league = %(league)s;

delete from results.score_sums
where league = %(league)s
