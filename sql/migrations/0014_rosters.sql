-- depends: 0013_problems
-- An absence has a reason and a length, and a team has a roster.

alter table facts.absences
add column reason text,
add column return_date date,
add column is_out_for_season boolean not null default false,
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
add column is_out_for_season boolean not null default false;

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

-- The player of a name that only one player has, or only one on that team.
create function facts.player_named(league text, day date, team text, name_key text, outside_id text)
returns table (player_id integer) language sql stable as $$
    select
        case
            when count(distinct n.player_id) = 1 then min(n.player_id)
            when count(distinct s.player_id) = 1 then min(s.player_id)
        end
    from facts.player_names as n
    inner join facts.players as p on n.player_id = p.player_id and player_named.league = p.league
    left join facts.player_stints as s
        on n.player_id = s.player_id and player_named.team = s.team
        and abs(s.year - extract(year from player_named.day)) <= 1
    where
        n.name_key = player_named.name_key
        -- One issuer's two ids are two players.
        and not exists (
            select 1 from facts.player_ids as other
            where
                other.player_id = n.player_id
                and split_part(other.outside_id, ':', 1) = split_part(player_named.outside_id, ':', 1)
        )
$$;

create or replace view facts.matched_absences as
select
    a.date,
    a.team,
    a.player_name,
    a.status,
    a.source,
    coalesce(i.player_id, named.player_id) as player_id,
    a.league,
    a.reason,
    a.return_date,
    a.is_out_for_season
from facts.absences as a
left join facts.player_ids as i on a.league = i.league and a.outside_id = i.outside_id
-- As a left join, it is skipped where no query needs the player.
left join lateral facts.player_named(a.league, a.date, a.team, a.name_key, a.outside_id) as named on true;

create view facts.matched_rosters as
select
    r.league,
    r.date,
    r.team,
    r.player_name,
    r.name_key,
    r.source,
    coalesce(i.player_id, named.player_id) as player_id
from facts.rosters as r
left join facts.player_ids as i on r.league = i.league and r.outside_id = i.outside_id
left join lateral facts.player_named(r.league, r.date, r.team, r.name_key, r.outside_id) as named on true;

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
