insert into
    results.live_predictions (
        league, method, game_date, game_id, as_of, home_team, away_team,
        home_win_probability, draw_probability, home_margin, total, made_at
    )
select
    p.league,
    p.method,
    p.game_date,
    p.game_id,
    p.as_of,
    p.home_team,
    p.away_team,
    p.home_win_probability,
    p.draw_probability,
    p.home_margin,
    p.total,
    %(now)s as made_at
from facts.games as g
-- The offset keeps this a look-up by game, even on a first night, before Postgres has statistics.
cross join
    lateral (
        select f.* from results.predictions as f
        where f.game_id = g.game_id offset 0  -- noqa: AM09
    ) as p
left join lateral (
    select
        l.as_of,
        l.home_win_probability,
        l.home_margin
    from results.live_predictions as l
    where (l.game_id, l.method) = (p.game_id, p.method)
    order by l.live_prediction_id desc
    limit 1
) as latest on true
where
    g.league = %(league)s and p.as_of = %(today)s and g.game_date >= %(today)s and g.status = 'scheduled'
    and coalesce(g.starts_at, timezone(%(zone)s, g.game_date + %(earliest_start)s)) > %(now)s
    and (
        latest.as_of is null
        or latest.as_of <= p.as_of and (
            abs(latest.home_win_probability - p.home_win_probability) > 1e-6
            or abs(latest.home_margin - p.home_margin) > 1e-4
        )
    )
order by p.game_date, p.game_id, p.method
