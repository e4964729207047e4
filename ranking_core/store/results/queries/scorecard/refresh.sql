delete from results.score_sums
where league = %(league)s and season between %(first_season)s and %(last_season)s;

delete from results.daily_errors
where league = %(league)s and game_date between %(first)s and %(last)s;

with scored as (
    select
        *,
        case when has_home_won is not null then floor(probability * 10) end as band,
        -ln(winner_probability) as log_loss,
        ln(
            max(winner_probability) filter (where method = %(default_method)s)
                over (partition by is_live, game_id)
            / winner_probability
        ) as difference
    from results.scored_forecasts
    where
        league = %(league)s and game_date between %(first)s and %(last)s
        and season between %(first_season)s and %(last_season)s
),

daily as (
    insert into
        results.daily_errors (
            league, method, game_date, margins, squared_margin_error, totals, squared_total_error,
            squared_spread_edge, spread_edge_by_result, squared_total_edge, total_edge_by_result
        )
    select
        league,
        method,
        game_date,
        count(margin_error) as margins,
        sum(margin_error * margin_error order by game_id) as squared_margin_error,
        count(total_error) as totals,
        sum(total_error * total_error order by game_id) as squared_total_error,
        sum(spread_edge * spread_edge order by game_id) as squared_spread_edge,
        sum(spread_edge * spread_result order by game_id) as spread_edge_by_result,
        sum(total_edge * total_edge order by game_id) as squared_total_edge,
        sum(total_edge * total_result order by game_id) as total_edge_by_result
    from scored
    where not is_live and method = any(%(slate_methods)s)
    group by league, method, game_date
)

-- Floats are added in a fixed order, so that scoring the same games again gives the very same sums.
insert into
    results.score_sums (
        league,
        is_live,
        season,
        method,
        band,
        games,
        draws,
        home_wins,
        probability,
        accuracy,
        brier,
        log_loss,
        margins, squared_margin_error, log_loss_with_draws, paired_games, difference, squared_difference,
        totals, squared_total_error, spread_picks, spread_wins, total_picks, total_wins
    )
select
    league,
    is_live,
    season,
    method,
    band,
    count(has_home_won) as games,
    count(*) - count(has_home_won) as draws,
    count(*) filter (where has_home_won) as home_wins,
    sum(probability order by game_id) as probability,
    sum((1 + sign(winner_probability - 0.5)) / 2) as accuracy,
    sum((1 - winner_probability) * (1 - winner_probability) order by game_id) as brier,
    sum(log_loss order by game_id) as log_loss,
    count(margin_error) as margins,
    sum(margin_error * margin_error order by game_id) as squared_margin_error,
    -sum(
        ln(coalesce(winner_probability * (1 - draw_probability), draw_probability)) order by game_id
    ) filter (where draw_probability > 0) as log_loss_with_draws,
    count(difference) as paired_games,
    sum(difference order by game_id) as difference,
    sum(difference * difference order by game_id) as squared_difference,
    count(total_error) as totals,
    sum(total_error * total_error order by game_id) as squared_total_error,
    count(*) filter (where spread_edge * spread_result <> 0) as spread_picks,
    count(*) filter (where spread_edge * spread_result > 0) as spread_wins,
    count(*) filter (where total_edge * total_result <> 0) as total_picks,
    count(*) filter (where total_edge * total_result > 0) as total_wins
from scored
group by league, is_live, season, method, band
