-- One row per player on each list that names other people than its team's previous one.
with lists as (
    select
        date,
        team,
        array_agg(coalesce(player_id, -1)) as players,
        array_agg(coalesce(player_id::text, name_key) order by coalesce(player_id::text, name_key)) as people
    from facts.matched_rosters
    where league = %(league)s and date between %(first)s and %(last)s and team = any(%(teams)s::text[])
    group by date, team
),

changes as (
    select
        date,
        team,
        players,
        people is distinct from lag(people) over (partition by team order by date) as has_changed
    from lists
)

select
    date,
    team,
    unnest(players) as player
from changes
where has_changed
order by date, team, player
