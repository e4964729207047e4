-- depends: 0011_future
-- A fact is a source's claim. `claims` has what each source and file says, and `facts` the best of that.

-- The same content from the same path is the same import, renewed. Among files, the last renewed wins.
create table ingest.imports (
    import_id integer primary key,
    path text not null,
    league text collate "C",
    digest text not null,
    is_override boolean not null,
    imported_at timestamptz not null default clock_timestamp(),
    renewed_at timestamptz not null default clock_timestamp(),
    row_count integer not null default 0,
    undone_at timestamptz
);

alter table ingest.rejects add column import_id integer;

alter table facts.games add column arena text;

-- What is told of a game goes with it.
alter table facts.box_scores
drop constraint box_scores_game_id_fkey,
add foreign key (game_id) references facts.games on delete cascade;
alter table facts.player_box_scores
drop constraint player_box_scores_game_id_fkey,
add foreign key (game_id) references facts.games on delete cascade;
alter table facts.hosts
drop constraint hosts_game_id_fkey,
add foreign key (game_id) references facts.matches on delete cascade;

-- Claims must pass the same checks, and a file's can deny a match or an absence, which is never published.
alter table facts.matches
drop constraint the_result_is_known,
add constraint the_result_is_known check (
    result in ('runs', 'wickets', 'innings', 'awarded', 'tie', 'draw', 'no_result', 'removed')
);
alter table facts.absences
drop constraint the_status_is_known,
add constraint the_status_is_known check (
    status in ('out', 'doubtful', 'questionable', 'day_to_day', 'available')
);

create schema claims;

-- Each has the columns of its table in `facts`, and the import or the reply that the row came from.
-- The import_id is 0 for a scraped row, and for one that was imported before imports were numbered.
do $$
declare
    kind record;
begin
    for kind in
        select * from (values
            ('games', 'game_id'),
            ('box_scores', 'game_id, team'),
            ('player_box_scores', 'game_id, player_id'),
            ('lines', 'game_id'),
            ('outside_forecasts', 'game_id, forecaster'),
            ('futures', 'date, team, league'),
            ('absences', 'date, team, name_key, league'),
            ('matches', 'game_id'),
            ('grounds', 'ground_id'),
            ('hosts', 'game_id')
        ) as kinds (name, key)
    loop
        execute format(
            'create table claims.%1$I as
            select *, 0 as import_id, null::bigint as reply_id from facts.%1$I where source <> %3$L;
            alter table claims.%1$I add primary key (%2$s, source, import_id)',
            kind.name, kind.key, 'ground'
        );
    end loop;
end
$$;

-- A game's claim has the id of its own date and teams, and that of the game which it was found to tell of.
alter table claims.games rename column game_id to claimed_id;
alter table claims.games
add column game_id text collate "C",
add column is_premature boolean not null default false,
add column is_unlisted boolean not null default false,
add column replaced_by integer;
update claims.games set game_id = claimed_id;
alter table claims.games alter column game_id set not null;
create index on claims.games (league, game_date);
create index on claims.games (game_id);
create index on claims.games (claimed_id) where claimed_id <> game_id;

create view rankings.imports as
select
    import_id,
    path,
    imported_at,
    row_count as rows,  -- noqa: RF06
    league,
    is_override
from ingest.imports
where undone_at is null;

comment on view rankings.imports is 'One row per imported file that has not been undone.';
comment on column rankings.imports.import_id is 'What `rankings import --undo` takes.';
comment on column rankings.imports.path is 'Where the file was.';
comment on column rankings.imports.imported_at is 'When this content was first imported from there.';
comment on column rankings.imports.rows is 'The records that it gave, without those set aside.';
comment on column rankings.imports.league is 'The league, as in leagues. Null for cricket matches.';
comment on column rankings.imports.is_override is 'True if it wins over every source.';

create view rankings.game_claims as
select
    game_id,
    league,
    source,
    nullif(import_id, 0) as import_id,
    game_date,
    status,
    home_team,
    away_team,
    home_score,
    away_score,
    not is_unlisted and replaced_by is null as is_standing
from claims.games;

comment on view rankings.game_claims is
'One row per game with two scores and source or file that tells of it. games has the best of each game''s.';
comment on column rankings.game_claims.game_id is 'The game that it tells of, as in games.';
comment on column rankings.game_claims.league is 'The league, as in leagues.';
comment on column rankings.game_claims.source is 'Where the row came from: a source''s name, or import.';
comment on column rankings.game_claims.import_id is 'The file, as in imports.';
comment on column rankings.game_claims.game_date is 'The date that it gives.';
comment on column rankings.game_claims.status is
'As in games, or removed: a file says there is no such game.';
comment on column rankings.game_claims.home_team is 'The home team that it gives.';
comment on column rankings.game_claims.away_team is 'The away team that it gives.';
comment on column rankings.game_claims.home_score is 'The home score that it gives.';
comment on column rankings.game_claims.away_score is 'The away score that it gives.';
comment on column rankings.game_claims.is_standing is
'False once a later listing, or a new version of the file, has taken it back.';

-- The preference of sources by which the facts were last chosen.
alter table ingest.instance add column preference text[];
