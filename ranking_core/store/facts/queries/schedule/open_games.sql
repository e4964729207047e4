-- most_wins_before: the most playoff games that either side can have won against the other by then.
select
    g.game_id,
    g.season,
    g.game_date,
    g.stage,
    case when g.stage = 'playoff' then (
        select
            greatest(
                count(*) filter (where is_won_by_host is not false),
                count(*) filter (where is_won_by_host is not true)
            )
        from facts.games as e
        cross join
            lateral (
                select (e.home_score > e.away_score) = (e.home_team = g.home_team) as is_won_by_host
            ) as result  -- noqa: AL05
        where
            e.league = g.league and e.game_date between g.game_date - 60 and g.game_date - 1
            and e.stage = 'playoff' and e.status in ('final', 'scheduled')
            and array[e.home_team, e.away_team] <@ array[g.home_team, g.away_team]
    ) else 0 end as most_wins_before
from facts.games as g
where g.league = %(league)s and g.status = 'scheduled'
