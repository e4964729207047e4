-- One row per team: its record, and its results in the seven days before a day.
with sides as (
    select
        side.team,
        g.end_date,
        g.game_id,
        g.stage = 'regular' and g.game_date >= %(record_from)s as is_in_record,
        g.end_date >= %(day)s - 7 as is_in_week,
        case when g.winner = side.team then 'W' when g.winner <> side.team then 'L' else 'D' end as outcome,
        concat_ws(' ', side.score, case when g.is_neutral then 'vs' else side.venue end, side.opponent)
            as game
    from rankings.games as g
    cross join
        lateral (
            values
                (g.home_team, g.away_team, 'vs', g.home_score || '-' || g.away_score),
                (g.away_team, g.home_team, 'at', g.away_score || '-' || g.home_score)
        ) as side (team, opponent, venue, score)
    where
        g.league = %(league)s and g.status = 'final' and g.result is distinct from 'no_result'
        and g.game_date >= %(first)s and g.end_date >= least(%(record_from)s, %(day)s - 7)
        and g.end_date < %(day)s
        and (%(teams)s::text[] is null or array[g.home_team, g.away_team] <@ %(teams)s::text[])
)

select
    team,
    count(*) filter (where is_in_record and outcome = 'W') as wins,
    count(*) filter (where is_in_record and outcome = 'L') as losses,
    count(*) filter (where is_in_record and outcome = 'D') as draws,
    string_agg(outcome, '' order by end_date, game_id) filter (where is_in_week) as week,
    string_agg(outcome || ' ' || game, ', ' order by end_date, game_id) filter (where is_in_week)
        as week_results
from sides
group by team
