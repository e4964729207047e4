-- One row per playoff series with a result, in the order in which they began.
with sides as (
    select
        season,
        game_date,
        home_team,
        least(home_team, away_team) as one_team,
        greatest(home_team, away_team) as other_team,
        (home_score > away_score) = (home_team < away_team) as is_won_by_one
    from facts.games
    where
        league = %(league)s
        and game_date between %(first)s and %(last)s
        and stage = 'playoff'
        and status = 'final'
),

courts as (
    select
        *,
        home_team = first_value(home_team) over (partition by season, one_team, other_team order by game_date)
            as is_at_first_court
    from sides
)

select
    season,
    one_team,
    other_team,
    greatest(count(*) filter (where is_won_by_one), count(*) filter (where not is_won_by_one)) as most_wins,
    string_agg(case when is_at_first_court then 'H' else 'A' end, '' order by game_date) as courts
from courts
group by season, one_team, other_team
order by min(game_date)
