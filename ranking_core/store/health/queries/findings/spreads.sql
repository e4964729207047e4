-- Favourites win about two games in three, and home teams are favoured about as often.
with priced as (
    select
        g.season,
        g.game_date,
        case when l.home_team = g.home_team then l.home_spread else -l.home_spread end as home_spread,
        g.home_score - g.away_score as home_margin
    from facts.games as g
    inner join facts.lines as l on g.game_id = l.game_id
    where
        g.league = %(league)s and g.game_date >= %(since)s and g.status = 'final' and not g.is_neutral
        and l.home_spread <> 0
),

seasons as (
    select
        min(game_date) as first_day,
        max(game_date) as last_day,
        count(*) as games,
        count(*) filter (where home_spread < 0) as favoured_at_home,
        count(*) filter (where home_spread * home_margin < 0) as won_by_favourite
    from priced
    group by season
)

select
    first_day,
    last_day,
    format(
        'has spreads that cannot be right: of %%s games, home is favoured in %%s and the favourite won %%s',
        games, favoured_at_home, won_by_favourite
    ) as description
from seasons
where
    won_by_favourite < 0.62 * games - 1.75 * sqrt(games)
    or favoured_at_home not between 0.5 * games - 1.75 * sqrt(games) and 0.8 * games + 1.4 * sqrt(games)
