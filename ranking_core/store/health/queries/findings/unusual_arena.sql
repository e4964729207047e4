-- A renamed arena follows the old name, so only one that is visited between games at the usual one counts.
with home_games as (
    select
        game_id,
        game_date,
        home_team,
        arena,
        count(*) over (partition by season, home_team, arena) as games_there,
        lag(arena, 3) over team_games as arena_before,
        coalesce(lead(arena, 3) over team_games, lag(arena, 6) over team_games) as arena_after
    from facts.games
    where
        league = %(league)s and game_date >= %(since)s and status in ('final', 'scheduled')
        and not is_neutral and arena is not null
    window team_games as (partition by season, home_team order by game_date)
)

select
    game_date as first_day,
    game_date as last_day,
    game_id,
    format(
        '%%s counts as a home game of %%s, but is at %%s, not at %%s', game_id, home_team, arena, arena_after
    ) as description,
    false as is_serious
from home_games
where games_there <= 2 and arena <> arena_after and coalesce(arena_before, arena_after) = arena_after
