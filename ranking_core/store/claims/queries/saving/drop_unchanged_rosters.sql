-- The staged lists of a day that say what the source's last ones of the season said.
with claimed as (
    select distinct on (team)
        team,
        array_agg((player_name, outside_id)::text order by name_key) as players
    from claims.rosters
    where league = %(league)s and source = %(source)s and date between %(first)s and %(day)s
    group by team, date
    order by team asc, date desc
),

unchanged as (
    select
        team,
        array_agg((player_name, outside_id)::text order by name_key) as players
    from staged
    where date = %(day)s
    group by team
    intersect
    select
        team,
        players
    from claimed
)

delete from staged
where date = %(day)s and team in (select u.team from unchanged as u)
