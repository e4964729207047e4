-- Favourites win about two games in three, and home teams are favoured about as often.
-- Spreads and moneylines are judged apart. Of either, the favourite's figure is the lower.
with priced as (
    select
        g.season,
        g.game_date,
        price.kind,
        case when l.home_team = g.home_team then price.lean else -price.lean end as lean,
        g.home_score - g.away_score as home_margin
    from facts.games as g
    inner join facts.lines as l on g.game_id = l.game_id
    cross join
        lateral (
            values ('spreads', l.home_spread), ('moneylines', l.home_moneyline - l.away_moneyline)
        ) as price (kind, lean)
    where
        g.league = %(league)s and g.game_date >= %(since)s and g.status = 'final' and not g.is_neutral
        and price.lean <> 0
),

seasons as (
    select
        season,
        kind,
        min(game_date) as first_day,
        max(game_date) as last_day,
        count(*) as games,
        count(*) filter (where lean < 0) as favoured_at_home,
        count(*) filter (where lean * home_margin < 0) as won_by_favourite
    from priced
    group by season, kind
)

select distinct on (season)
    first_day,
    last_day,
    format(
        'has %%s that cannot be right: of %%s games, home is favoured in %%s and the favourite won %%s',
        kind, games, favoured_at_home, won_by_favourite
    ) as description
from seasons
where
    won_by_favourite < 0.62 * games - 1.75 * sqrt(games)
    or favoured_at_home not between 0.5 * games - 1.75 * sqrt(games) and 0.8 * games + 1.4 * sqrt(games)
order by season asc, kind desc
