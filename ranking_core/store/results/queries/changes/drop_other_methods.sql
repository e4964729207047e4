-- A method that was rated on request is not kept up to date, so what is out of date goes.
delete from results.ratings
where league = %(league)s and method = any(%(others)s) and as_of >= %(day)s;

delete from results.player_ratings
where league = %(league)s and 'power' = any(%(others)s) and as_of >= %(day)s;

delete from results.predictions
where league = %(league)s and method = any(%(others)s) and game_date >= %(day)s;

delete from results.states
where league = %(league)s and method = any(%(others)s) and season >= %(season)s
