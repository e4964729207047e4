select game_id from facts.games
where league = %(league)s and game_date between %(first)s and %(last)s
