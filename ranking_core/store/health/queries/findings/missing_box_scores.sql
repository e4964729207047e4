select
    min(game_date) as first_day,
    max(game_date) as last_day,
    'lacks ' || concat_ws(
        ', and ',
        'team box scores for ' || nullif(count(*) filter (where lacks_box_score), 0),
        'player box scores for ' || nullif(count(*) filter (where lacks_players), 0)
    ) || ' of its games' as description,
    bool_or(stage = 'regular' and game_date < %(due)s) as is_serious
from facts.box_score_gaps
where league = %(league)s and game_date between %(since)s and %(today)s and (lacks_box_score or lacks_players)
group by season
