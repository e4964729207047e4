-- Where a whole season has no box scores, or a whole stage no players, a call for each game would be
-- thousands, and most likely in vain.
with games as materialized (
    select
        *,
        game_date >= %(recent)s as is_recent,
        game_id in (
            select p.game_id from ingest.problems as p
            where 'box_scores' = any(p.topics) and p.game_id is not null
        ) as is_doubted
    from facts.box_score_gaps
    where league = any(%(leagues)s) and game_date between %(first)s and %(last)s
)

select
    game_id,
    game_date,
    status,
    home_team,
    away_team,
    espn_event_id,
    stage,
    is_recent,
    lacks_box_score,
    lacks_players
from games
where
    is_recent
    or is_doubted
    or (lacks_box_score or lacks_players) and game_date >= %(gaps_only_before)s
    or lacks_box_score and season in (
        select g.season from games as g
        where not g.lacks_box_score
    )
    or lacks_players
    and (season, stage) in (select
        g.season,
        g.stage
    from games as g
    where not g.lacks_players)
order by game_id desc
