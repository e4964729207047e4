select game_id from facts.games
where league = %(league)s and game_date = %(day)s
