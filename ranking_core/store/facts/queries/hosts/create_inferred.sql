-- The clues come surest first, and the surest that a match has must agree among themselves.
-- A name is not enough: there are Hamiltons in New Zealand and Bermuda, and Hyderabads in India and Pakistan.
-- So its known host must be playing, or one of the teams must have played there within a week.
create temp table inferred as
with placed as materialized (
    select
        m.game_id,
        m.game_date,
        m.first_team,
        m.second_team,
        m.ground,
        m.venue,
        m.ground_id,
        coalesce(case when h.source <> 'ground' then h.host end, g.host) as host
    from facts.matches as m
    inner join facts.leagues as l on m.league = l.league and l.has_nations
    left join facts.hosts as h on m.game_id = h.game_id
    left join facts.grounds as g on m.ground_id = g.ground_id
),

spellings as (
    select unnest(array[ground, venue]) as name from placed
    union
    select unnest(array[ground, city]) as name from facts.grounds
),

-- `Colombo (SSC)` is Colombo, and `Old Trafford, Manchester` is both Old Trafford and Manchester.
-- Sources differ in their spaces and punctuation.
names as materialized (
    select distinct
        spellings.name,
        nullif(lower(translate(p.part, ' .-''’', '')), '') as place
    from spellings
    cross join unnest(string_to_array(regexp_replace(spellings.name, '\(.*?\)', '', 'g'), ',')) as p (part)
),

sides as materialized (
    select
        p.game_id,
        p.game_date,
        p.ground_id,
        p.host,
        side.team,
        names.place
    from placed as p
    cross join unnest(array[p.first_team, p.second_team]) as side (team)
    cross join unnest(array[p.ground, p.venue]) as spelt (name)
    inner join names on spelt.name = names.name and names.place is not null
),

known_places as (
    select
        place,
        host
    from sides
    where host is not null
    union
    select
        names.place,
        g.host
    from facts.grounds as g
    cross join unnest(array[g.ground, g.city]) as spelt (name)
    inner join names on spelt.name = names.name
),

known_grounds as (
    select distinct
        ground_id,
        host
    from placed
),

cities as (
    select
        lower(translate(city, ' .-''’', '')) as place,
        host,
        count(*) over (partition by city) as namesakes
    from unnest(%(cities)s::text[], %(hosts)s::text[]) as listed (city, host)
),

clues as (
    select
        1 as doubt,
        game_id,
        host
    from placed
    union all
    select
        2 as doubt,
        p.game_id,
        g.host
    from placed as p
    inner join known_grounds as g on p.ground_id = g.ground_id
    union all
    select
        3 as doubt,
        game_id,
        team as host
    from sides
    where (place, team) in (select
        k.place,
        k.host
    from known_places as k)
    union all
    select
        3 as doubt,
        game_id,
        min(host) over (
            partition by place, team order by game_date
            range between interval '7 days' preceding and interval '7 days' following
        ) as host
    from sides
    union all
    select
        4 as doubt,
        s.game_id,
        c.host
    from sides as s
    inner join cities as c on s.place = c.place
    where s.ground_id is not null and (c.namesakes = 1 or c.host = s.team)
),

surest as (
    select distinct on (game_id)
        game_id,
        min(host) as host,
        min(host) = max(host) as is_agreed
    from clues
    where
        host is not null and game_id not in (
            select h.game_id from facts.hosts as h
            where h.source <> 'ground'
        )
    group by game_id, doubt
    order by game_id, doubt
)

select
    game_id,
    host
from surest
where is_agreed
