delete from results.player_values
where league = %(league)s
