with results as (
    select
        game_id,
        game_date,
        concat_ws(
            ', ',
            least(home_team || ' ' || home_score, away_team || ' ' || away_score),
            greatest(home_team || ' ' || home_score, away_team || ' ' || away_score)
        ) as result,
        true as is_serious
    from facts.games
    where league = %(league)s and game_date >= %(since)s - 1 and status = 'final'
    union all
    -- A margin in runs does repeat now and then, and one in wickets too often to tell.
    select
        game_id,
        game_date,
        concat(
            winner, ' beat ', case when winner = first_team then second_team else first_team end,
            ' by ', margin_runs, ' runs', ' at ' || ground
        ) as result,
        false as is_serious
    from facts.matches
    where league = %(league)s and game_date >= %(since)s - 1 and margin_runs is not null
)

select distinct on (later.game_id)
    earlier.game_date as first_day,
    later.game_date as last_day,
    later.game_id,
    later.is_serious,
    format('%%s and %%s look like one game: %%s', earlier.game_id, later.game_id, later.result) as description
from results as earlier
inner join results as later
    on
        earlier.result = later.result
        and (earlier.game_date, earlier.game_id) < (later.game_date, later.game_id)
        and later.game_date <= earlier.game_date + 1
where later.game_date >= %(since)s
order by later.game_id, earlier.game_id
