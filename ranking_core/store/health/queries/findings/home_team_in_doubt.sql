-- A file's word is taken. An arena that two teams share is the usual one of both.
with games as (
    select
        *,
        count(*) over (partition by season, arena, home_team) >= 10 as is_usual_arena
    from facts.games
    where
        league = %(league)s and game_date >= %(since)s and status in ('final', 'scheduled')
        and not is_neutral and source <> 'import'
),

arenas as (
    select
        *,
        array_agg(home_team) filter (where is_usual_arena and arena is not null)
            over (partition by season, arena) as tenants
    from games
),

doubts as (
    select
        g.game_id,
        g.game_date,
        g.home_team,
        case
            when g.away_team = any(g.tenants) and not g.is_usual_arena
                then format('it is at %%s, the arena of %%s', g.arena, g.away_team)
            else (
                select min(c.source || ' has ' || c.home_team || ' at home')
                from claims.games as c
                where
                    c.game_id = g.game_id and c.home_team <> g.home_team
                    and c.status = 'final' and not c.is_unlisted and c.source <> 'import'
            )
        end as reason
    from arenas as g
)

select
    game_date as first_day,
    game_date as last_day,
    game_id,
    format('%%s counts as a home game of %%s, but %%s', game_id, home_team, reason) as description
from doubts
where reason is not null
