select
    season,
    count(*) filter (where lacks_box_score) as team,
    count(*) filter (where lacks_players) as player,
    count(*) filter (where stage = 'regular' and game_date < %(due)s) as overdue
from facts.box_score_gaps
where league = %(league)s and game_date between %(first)s and %(last)s and (lacks_box_score or lacks_players)
group by season
order by season
