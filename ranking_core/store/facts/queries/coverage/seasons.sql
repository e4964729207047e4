-- One row per stored season.
with games as (
    select
        *,
        status = 'scheduled' and game_date < %(due)s as is_overdue
    from facts.games
    where league = %(league)s and game_date between %(first)s and %(last)s
)

select
    season,
    count(*) filter (where stage = 'regular' and status <> 'postponed') as regular_games,
    count(*) filter (where stage = 'regular' and status = 'postponed') as postponed_games,
    count(*) filter (where stage = 'play_in' and status = 'final') as play_in_games,
    array_agg(game_id) filter (where is_overdue and stage <> 'playoff') as overdue_games,
    array_agg(game_id) filter (where is_overdue and stage = 'playoff') as overdue_playoff_games,
    bool_and(espn_event_id is not null or status <> 'final') as has_event_ids,
    max(game_date) filter (where stage = 'regular' and status <> 'postponed') as last_regular_day,
    max(game_date) filter (where status = 'final') as last_result_day,
    min(game_date) filter (where status = 'scheduled') as first_open_day,
    array_agg(distinct date_trunc('month', game_date)::date) filter (where status = 'final')
        as months_with_results
from games
group by season
order by season
