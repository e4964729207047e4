-- Reads each match as it was too, in case its date was corrected.
with versions as (
    select
        league,
        game_date
    from changed
    union all
    select
        league,
        game_date
    from facts.matches
    where game_id in (select changed.game_id from changed)
)

select
    league,
    min(game_date) as first_day
from versions
group by league
