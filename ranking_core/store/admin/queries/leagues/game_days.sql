select distinct game_date from claims.games
where league = %(league)s
