delete from results.standings
where league = %(league)s and as_of = %(as_of)s;

delete from results.season_odds
where league = %(league)s and as_of = %(as_of)s;

delete from results.series_odds
where league = %(league)s and as_of = %(as_of)s;

delete from results.bracket
where league = %(league)s and as_of = %(as_of)s;

delete from results.importance
where league = %(league)s and as_of = %(as_of)s;

delete from results.seed_odds
where league = %(league)s and as_of = %(as_of)s
