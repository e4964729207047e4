select distinct game_date from facts.games
where league = %(league)s
