-- A file speaks on the real day, even while sources are replayed.
select
    game_date as first_day,
    game_date as last_day,
    game_id,
    format('%%s has a result (%%s), but is dated %%s', game_id, source, game_date) as description
from rankings.games
where
    league = %(league)s and status = 'final' and game_date > %(today)s + 1
    and (source <> 'import' or game_date > current_date + 1)
