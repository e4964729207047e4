select
    game_id,
    ground
from claims.matches
where
    source = %(source)s and league = %(league)s and end_date < %(today)s
    and game_date between make_date(%(year)s, 1, 1) and make_date(%(year)s, 12, 31)
