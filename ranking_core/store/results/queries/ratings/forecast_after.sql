select game_id from results.predictions
where league = %(league)s and method = %(method)s and game_date > %(day)s and game_date <= %(through)s
