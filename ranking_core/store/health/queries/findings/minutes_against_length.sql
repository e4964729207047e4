-- Players' minutes are rounded, so their sum can be a few off. A file may have only some of the players.
with players as (
    select
        game_id,
        team,
        sum(minutes) as minutes
    from facts.player_box_scores
    where league = %(league)s and game_id >= %(since)s::text
    group by game_id, team
    having
        count(minutes) = count(*)
        and not (bool_and(source = 'import') and sum(minutes) < 0.9 * %(minutes)s)
),

counted as (
    select
        game_id,
        'the players of ' || team || ' have' as who,
        minutes,
        6 as leeway
    from players
    union all
    select
        game_id,
        team || ' has' as who,
        minutes,
        5 as leeway
    from facts.box_scores
    where league = %(league)s and game_id >= %(since)s::text
),

lengths as (
    select
        g.game_id,
        g.game_date,
        c.who,
        c.minutes,
        c.leeway,
        %(minutes)s + %(overtime)s * coalesce(
            g.overtimes,
            least(greatest(round((max(c.minutes) over one_game - %(minutes)s) / %(overtime)s), 0), 6)
        ) as length
    from counted as c
    inner join facts.games as g on c.game_id = g.game_id
    window one_game as (partition by g.game_id)
)

select
    game_date as first_day,
    game_date as last_day,
    game_id,
    format(
        '%%s: the game lasted %%s minutes for five players, but %%s', game_id, min(length),
        string_agg(who || ' ' || round(minutes), ', and ' order by who)
    ) as description
from lengths
where abs(minutes - length) > leeway
group by game_id, game_date
