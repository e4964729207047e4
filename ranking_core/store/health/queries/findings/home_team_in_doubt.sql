-- A file's word is taken. An arena that two teams share is the usual one of both.
with games as (
    select *
    from facts.games
    where
        league = %(league)s and game_date >= %(since)s and status in ('final', 'scheduled')
        and not is_neutral and source <> 'import'
),

usual_arenas as (
    select
        season,
        home_team as team,
        arena
    from games
    where arena is not null
    group by season, home_team, arena
    having count(*) >= 10
),

doubts as (
    select
        g.game_id,
        format('it is at %%s, the arena of %%s', g.arena, g.away_team) as reason
    from games as g
    inner join usual_arenas as away on (g.season, g.away_team, g.arena) = (away.season, away.team, away.arena)
    left join usual_arenas as home on (g.season, g.home_team, g.arena) = (home.season, home.team, home.arena)
    where home.team is null
    union all
    select
        g.game_id,
        format('%%s has %%s at home', c.source, c.home_team) as reason
    from games as g
    inner join claims.games as c on g.game_id = c.game_id
    where
        c.league = %(league)s and c.game_date >= %(since)s
        and c.home_team <> g.home_team and c.status = 'final' and not c.is_unlisted and c.source <> 'import'
)

select
    g.game_date as first_day,
    g.game_date as last_day,
    g.game_id,
    format(
        '%%s counts as a home game of %%s, but %%s', g.game_id, g.home_team,
        string_agg(d.reason, ', and ' order by d.reason)
    ) as description
from games as g
inner join doubts as d on g.game_id = d.game_id
group by g.game_id, g.game_date, g.home_team
