select
    game_id,
    league,
    game_date,
    'regular' as stage,
    home_team as home,
    away_team as away,
    is_neutral,
    end_date + 1 as counts_from,
    (
        case when winner is not null then (winner = home_team)::int when result <> 'no_result' then 0.5 end
    )::float8
        as home_result,
    result,
    margin_runs::float8 as margin_runs,
    margin_wickets::float8 as margin_wickets,
    host
from facts.cricket_games
where
    league = any(%(family)s) and game_date between %(first)s and %(last)s
    and not array[home_team, away_team] && %(unranked)s::text[]
    and (%(teams)s::text[] is null or array[home_team, away_team] <@ %(teams)s::text[])
order by counts_from, game_id
