-- depends: 0013_problems
-- An absence has a reason and a length, and a team has a roster.

-- out_until is the first day on which a player who is out may be back, by the return date or the season.
alter table facts.absences
add column reason text,
add column return_date date,
add column is_out_for_season boolean not null default false,
add column out_until date,
drop constraint the_status_is_known,
add constraint the_status_is_known check (
    status in ('out', 'doubtful', 'questionable', 'day_to_day', 'probable', 'available')
),
add constraint the_reason_is_known check (
    reason in ('injury', 'rest', 'personal', 'suspension', 'assignment', 'trade', 'coach')
);

alter table claims.absences
add column reason text,
add column return_date date,
add column is_out_for_season boolean not null default false,
add column out_until date;

create index on claims.absences (import_id) where import_id <> 0;

-- A file's rows now add to a source's report, so where both tell of a date the facts are chosen again.
update ingest.instance set preference = '{}'
where exists (
    select 1 from claims.absences as c
    group by c.league, c.date
    having min(c.source) <> max(c.source)
);

create table facts.rosters (
    date date,
    team text collate "C",
    name_key text collate "C",
    league text collate "C",
    player_name text not null,
    outside_id text collate "C",
    source text not null,
    primary key (date, team, name_key, league),
    constraint the_player_has_a_name check (name_key <> '')
);

create table claims.rosters (
    date date,
    team text collate "C",
    name_key text collate "C",
    league text collate "C",
    player_name text,
    outside_id text collate "C",
    source text,
    import_id integer,
    reply_id bigint,
    primary key (date, team, name_key, league, source, import_id)
);

-- An override that says until when a player is out holds on later reports. It ends sooner if the player
-- plays, or has a later override, and it gives way to a listing under another team.
create view facts.held_absences as
with overrides as (
    select
        c.*,
        least(
            c.out_until,
            lead(c.date) over (partition by c.league, c.name_key order by c.date, i.renewed_at)
        ) as ends_on
    from claims.absences as c
    inner join ingest.imports as i on c.import_id = i.import_id
    where i.is_override and c.import_id <> 0
),

spans as (
    select
        o.*,
        coalesce(
            (
                -- A game's id begins with its date.
                select left(min(b.game_id), 10)::date
                from facts.player_names as n
                inner join facts.player_box_scores as b on n.player_id = b.player_id
                where
                    n.name_key = o.name_key and b.league = o.league
                    and b.game_id >= o.date::text and b.game_id < o.ends_on::text
            ),
            o.ends_on - 1
        ) as last_day
    from overrides as o
    where o.out_until is not null and o.ends_on > o.date + 1
)

select
    s.league,
    s.team,
    s.player_name,
    s.name_key,
    s.status,
    s.outside_id,
    s.source,
    s.reason,
    s.return_date,
    s.is_out_for_season,
    reports.date
from spans as s
cross join
    lateral (
        select a.date from facts.absences as a
        where a.league = s.league and a.date > s.date and a.date <= s.last_day
        group by a.date
        having
            bool_or(a.team = s.team or a.source <> 'import')
            and not bool_or(a.team <> s.team and a.name_key = s.name_key)
    ) as reports;

-- Absences and rosters with their player: by id, else by a name that only one player has, or only one on
-- that team.
create view facts.matched_names as
with listed as (
    select
        'absences' as relation,
        league,
        team,
        player_name,
        name_key,
        status,
        outside_id,
        source,
        reason,
        return_date,
        is_out_for_season,
        date
    from facts.absences as a
    where
        not exists (
            select 1 from facts.held_absences as h
            where (h.date, h.team, h.name_key, h.league) = (a.date, a.team, a.name_key, a.league)
        )
    union all
    select
        'absences' as relation,
        league,
        team,
        player_name,
        name_key,
        status,
        outside_id,
        source,
        reason,
        return_date,
        is_out_for_season,
        date
    from facts.held_absences
    union all
    select
        'rosters' as relation,
        league,
        team,
        player_name,
        name_key,
        null as status,
        outside_id,
        source,
        null as reason,
        null as return_date,
        null as is_out_for_season,
        date
    from facts.rosters
)

select
    a.*,
    coalesce(i.player_id, named.only_player, named.only_teammate) as player_id
from listed as a
left join facts.player_ids as i on a.league = i.league and a.outside_id = i.outside_id
-- As a left join, it is skipped where no query needs the player.
left join lateral (
    select
        case when count(distinct n.player_id) = 1 then min(n.player_id) end as only_player,
        case when count(distinct s.player_id) = 1 then min(s.player_id) end as only_teammate
    from facts.player_names as n
    inner join facts.players as p on n.player_id = p.player_id and a.league = p.league
    left join facts.player_stints as s
        on n.player_id = s.player_id and a.team = s.team and abs(s.year - extract(year from a.date)) <= 1
    where
        n.name_key = a.name_key
        -- One issuer's two ids are two players.
        and not exists (
            select 1 from facts.player_ids as other
            where
                other.player_id = n.player_id
                and split_part(other.outside_id, ':', 1) = split_part(a.outside_id, ':', 1)
        )
) as named on true;

create or replace view facts.matched_absences as
select
    date,
    team,
    player_name,
    status,
    source,
    player_id,
    league,
    reason,
    return_date,
    is_out_for_season
from facts.matched_names
where relation = 'absences';

create view facts.matched_rosters as
select
    league,
    date,
    team,
    player_name,
    name_key,
    source,
    player_id
from facts.matched_names
where relation = 'rosters';

create or replace view rankings.absences as
select
    date,
    team,
    player_id,
    player_name,
    status,
    source,
    league,
    reason,
    return_date,
    is_out_for_season
from facts.matched_absences;

comment on column rankings.absences.status is 'out, doubtful, questionable, day_to_day or probable.';
comment on column rankings.absences.reason is
'injury, rest, personal, suspension, assignment, trade or coach. Null if unknown.';
comment on column rankings.absences.return_date is
'When the source expects the player back: an estimate, and in the off-season often a placeholder.';
comment on column rankings.absences.is_out_for_season is
'True if the source rules the player out for the rest of the season.';

comment on column rankings.feeds.is_standby is
'True while a preferred source does the work or answers for a shared failure, and while rosters fail.';
comment on column rankings.feeds.topic is
'What is loaded: scores, box_scores, lines, futures, injuries, rosters, matches or hosts.';

create view rankings.rosters as
select
    league,
    date,
    team,
    player_id,
    player_name,
    source
from facts.matched_rosters;

comment on view rankings.rosters is
'One row per league, date, team and listed player. Eight names or more are a whole roster; fewer are moves.';
comment on column rankings.rosters.league is 'The league, as in leagues.';
comment on column rankings.rosters.date is
'The date from which the list holds. A source''s is stored once a season, and then whenever it changes.';
comment on column rankings.rosters.team is 'The franchise''s code in every season. See teams.';
comment on column rankings.rosters.player_id is
'The player in player_box_scores. Null if the name matches nobody, or more than one.';
comment on column rankings.rosters.player_name is 'The player''s name.';
comment on column rankings.rosters.source is 'Where the row came from: a source''s name, or import.';
