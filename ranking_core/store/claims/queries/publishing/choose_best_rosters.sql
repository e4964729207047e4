-- A team's whole list comes from its best claimant, and moves add to it.
-- A player whom two claimants put on different teams is where the better one says.
create temp table best as
with claimed as (
    select
        c.*,
        count(*) over (partition by c.date, c.league, c.team, c.source, c.import_id)
        >= %(fewest)s as is_whole,
        rank() over (
            order by
                coalesce(i.is_override, false) desc, facts.place_of(c.source, %(preference)s) asc,
                c.source asc, i.renewed_at desc
        ) as standing
    from claims.rosters as c
    left join ingest.imports as i on c.import_id = i.import_id
    where c.date = any(%(touched)s::date[])
),

lists as (
    select
        *,
        min(standing) over (partition by date, league, team, is_whole) as best_list
    from claimed
),

spots as (
    select
        *,
        min(standing) over (partition by date, league, name_key) as best_spot
    from lists
    where standing = best_list or not is_whole
)

select
    date,
    team,
    name_key,
    league,
    player_name,
    outside_id,
    source
from spots
where standing = best_spot
