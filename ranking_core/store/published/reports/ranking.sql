-- One row per ranked team, with its record and any season odds.
with records as (
    select
        side.team,
        count(*) filter (where g.winner = side.team) as wins,
        count(*) filter (where g.winner <> side.team) as losses,
        count(*) filter (where g.result in ('draw', 'tie')) as draws,
        right(string_agg(
            case when g.winner = side.team then 'W' when g.winner <> side.team then 'L' else 'D' end,
            '' order by g.end_date, g.game_id
        ) filter (where g.result is distinct from 'no_result'), 5) as last_five
    from rankings.games as g
    cross join lateral (values (g.home_team), (g.away_team)) as side (team)
    where
        g.league = %(league)s and g.stage = 'regular' and g.status = 'final'
        and g.game_date between %(record_from)s and %(as_of)s and g.end_date < %(as_of)s
    group by side.team
),

odds as (
    select
        as_of,
        team,
        expected_wins,
        playoff_probability,
        title_probability,
        market_title_probability,
        market_date
    from rankings.season_odds
    where
        league = %(league)s and season = %(season)s and as_of = (
            select max(o.as_of) from rankings.season_odds as o
            where o.league = %(league)s and o.as_of <= %(day)s
        )
)

select
    r.rank,
    week_before.rank - r.rank as rank_change,
    r.team,
    r.rating,
    r.rating_sd,
    r.offence,
    r.defence,
    r.full_strength_rating,
    coalesce(records.wins, 0) as wins,
    coalesce(records.losses, 0) as losses,
    coalesce(records.draws, 0) as draws,
    records.last_five,
    odds.expected_wins,
    odds.playoff_probability,
    odds.title_probability,
    odds.market_title_probability,
    odds.market_date,
    odds.as_of as odds_as_of,
    r.as_of,
    r.tonight_rating
from rankings.on_date(%(league)s, %(as_of)s, %(method)s) as r
left join rankings.on_date(%(league)s, %(as_of)s - 7, %(method)s) as week_before on r.team = week_before.team
left join records on r.team = records.team
left join odds on r.team = odds.team
order by r.rank, r.team;
