-- For when the earliest of a league's data has been taken back.
delete from results.ratings
where league = %(league)s and as_of < %(day)s;

delete from results.predictions
where league = %(league)s and game_date < %(day)s;

delete from results.early_predictions
where league = %(league)s and game_date < %(day)s;

delete from results.daily_errors
where league = %(league)s and game_date < %(day)s;

delete from results.bets
where league = %(league)s and game_date < %(day)s;

delete from results.ledger_sums
where league = %(league)s and season < %(season)s;

delete from results.states
where league = %(league)s and season < %(season)s;

delete from results.score_sums
where league = %(league)s and season < %(season)s;

delete from results.standings
where league = %(league)s and as_of < %(day)s;

delete from results.season_odds
where league = %(league)s and as_of < %(day)s;

delete from results.seed_odds
where league = %(league)s and as_of < %(day)s;

delete from results.series_odds
where league = %(league)s and as_of < %(day)s;

delete from results.bracket
where league = %(league)s and as_of < %(day)s;

delete from results.importance
where league = %(league)s and as_of < %(day)s;

delete from results.player_ratings
where league = %(league)s and as_of < %(day)s;

delete from results.publications
where league = %(league)s and as_of < %(day)s
