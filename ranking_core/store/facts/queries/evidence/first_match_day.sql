select min(game_date) from facts.matches
where league = %(league)s
