select max(game_date) from facts.games
where league = %(league)s and game_date < %(as_of)s and status = 'final' and stage in ('play_in', 'playoff')
