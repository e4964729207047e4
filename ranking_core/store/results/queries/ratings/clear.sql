delete from results.ratings
where league = %(league)s and method = any(%(methods)s) and as_of between %(first)s and %(last)s;

delete from results.player_ratings
where league = %(league)s and 'power' = any(%(methods)s) and as_of between %(first)s and %(last)s;

delete from results.early_predictions
where league = %(league)s and method = any(%(methods)s) and game_date >= %(first)s and as_of <= %(last)s;

delete from results.predictions
where league = %(league)s and method = any(%(methods)s) and game_date >= %(first)s and as_of <= %(last)s
