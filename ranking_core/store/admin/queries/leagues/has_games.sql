select exists(
    select 1 from rankings.games
    where league = %(league)s
)
