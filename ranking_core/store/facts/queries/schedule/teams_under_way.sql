select unnest(array[home_team, away_team]) as team from facts.games
where
    league = %(league)s and game_date = %(day)s and starts_at <= %(now)s and status in ('scheduled', 'final')
