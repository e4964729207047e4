select max(as_of) from results.player_values
where league = %(league)s
