-- Three and a half standard errors beyond what can be true: by chance, once in thousands of seasons.
with seasons as (
    select
        min(game_date) as first_day,
        max(game_date) as last_day,
        count(*) as games,
        count(*) filter (where home_score > away_score) as wins
    from facts.games
    where league = %(league)s and game_date >= %(since)s and not is_neutral and home_score <> away_score
    group by season
)

select
    first_day,
    last_day,
    format('has home teams that won %%s of %%s games, so its sides may be mixed up', wins, games)
        as description
from seasons
where
    wins < %(lowest_rate)s * games - 1.75 * sqrt(games)
    or wins > %(highest_rate)s * games + 1.75 * sqrt(games)
