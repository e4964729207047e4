-- A file may have only some of the players, as one player's log does.
with sides as (
    select
        game_id,
        team,
        sum(points) as points,
        bool_and(source = 'import') and (count(*) < 5 or coalesce(sum(minutes) < 0.9 * %(minutes)s, false))
            as is_partial
    from facts.player_box_scores
    where league = %(league)s and game_id >= %(since)s::text
    group by game_id, team
),

compared as (
    select
        g.game_id,
        g.game_date,
        s.team,
        s.points,
        s.is_partial,
        coalesce(
            b.points, case s.team when g.home_team then g.home_score when g.away_team then g.away_score end, 0
        ) as team_points
    from sides as s
    inner join facts.games as g on s.game_id = g.game_id
    left join facts.box_scores as b on (s.game_id, s.team) = (b.game_id, b.team)
)

select
    game_date as first_day,
    game_date as last_day,
    game_id,
    not bool_and(is_partial) as is_serious,
    game_id || ': ' || string_agg(
        format('the players of %%s have %%s of its %%s points', team, points, team_points)
        || case when is_partial then ', so they are not used until the others are imported' else '' end,
        ', and '
        order by team
    ) as description
from compared
where points <> team_points
group by game_id, game_date
