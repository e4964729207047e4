-- Which results of the latest season were least expected? One row per game, the top twenty.
with choice as materialized (
    select
        league,
        max(season) as season
    from rankings.games
    where league = 'nba' and winner is not null
    group by league
)

select
    g.game_date,
    g.winner,
    case when g.winner = g.home_team then g.away_team else g.home_team end as loser,
    round(case
        when g.winner = p.home_team then p.home_win_probability
        else 1 - p.home_win_probability - p.draw_probability
    end::numeric, 3) as winner_probability
from rankings.games as g
inner join choice on g.league = choice.league and g.season = choice.season
inner join rankings.leagues as l on g.league = l.league
inner join rankings.predictions as p
    on g.league = p.league and g.game_id = p.game_id and l.default_method = p.method
where g.winner is not null
order by winner_probability, g.game_id
limit 20;
