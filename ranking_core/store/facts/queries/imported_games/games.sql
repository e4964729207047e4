select
    g.game_id,
    g.game_date,
    g.status,
    g.home_team,
    g.away_team,
    g.home_score,
    g.away_score,
    coalesce(bool_or(i.path = %(path)s), false) as is_from_this_file,
    min(i.path) filter (where i.path <> %(path)s) as other_file
from facts.games as g
left join ingest.imported_games as i on g.game_id = i.game_id
where g.league = %(league)s
group by g.game_id
order by g.game_id
