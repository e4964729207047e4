select exists(
    select 1 from rankings.player_box_scores
    where league = %(league)s and game_date < %(day)s
)
