-- depends: 0009_sources
-- Every fact and result belongs to a league. A game's id is unique across leagues, so it is key enough.

-- Copied from the declarations. A league is listed from the first time that it is switched on.
alter table facts.leagues
add column is_listed boolean not null default true,
add column pipeline text collate "C",
add column family text[],
add column has_nations boolean,
add column months_in_season integer[],
add column declaration_digest text,
add column fits_digest text;

update facts.leagues set sport = 'basketball'
where sport = 'nba';

-- One row per franchise and unbroken run of seasons under one name.
create table facts.teams (
    league text collate "C" references facts.leagues,
    team text collate "C",
    first_season integer,
    last_season integer not null,
    first_day date not null,
    last_day date not null,
    team_name text not null,
    primary key (league, team, first_season)
);

alter table facts.nba_games rename to games;
alter index facts.nba_games_pkey rename to games_pkey;
alter index facts.nba_games_game_date_idx rename to games_game_date_idx;

do $$
declare
    relation text;
begin
    foreach relation in array array[
        'facts.games', 'facts.box_scores', 'facts.player_box_scores', 'facts.players', 'facts.player_ids',
        'facts.lines', 'facts.outside_forecasts', 'facts.futures', 'facts.absences', 'ingest.feeds',
        'ingest.replies', 'ingest.disagreements', 'results.player_values', 'results.standings',
        'results.season_odds', 'results.seed_odds'
    ] loop
        execute format('alter table %s add column league text collate "C" not null default %L', relation, 'nba');
        execute format('alter table %s alter column league drop default', relation);
    end loop;
end
$$;

-- In these two, the league is a pipeline: the six leagues of cricket's nations share one.
update ingest.feeds set league = 'cricket'
where topic in ('matches', 'hosts');
update ingest.replies set league = 'cricket'
where topic in ('matches', 'hosts', 'match_events');

update ingest.disagreements as d set league = m.league
from facts.matches as m
where d.relation in ('matches', 'hosts') and d.row_key = m.game_id;

alter table ingest.disagreements
drop constraint disagreements_pkey,
add primary key (relation, row_key, column_name, other_source, league);

-- A pipeline too, or null where the rows could be of several.
alter table ingest.rejects add column league text collate "C";

create index on facts.games (league, game_date);

-- Limits that differ by league are in its declaration.
alter table facts.games drop constraint a_game_has_a_winner, drop constraint scores_are_between_30_and_250;
alter table facts.lines
drop constraint the_spread_is_at_most_35_points,
drop constraint the_total_is_between_120_and_320;
alter table facts.box_scores
drop constraint team_totals_are_plausible,
add constraint team_totals_are_plausible check (
    field_goals_attempted <= 170
    and assists between greatest(3, field_goals_made / 7) and field_goals_made
    and defensive_rebounds <= 70
    and turnovers <= 50
    and fouls <= 60
);

alter table facts.futures
drop constraint the_win_total_is_between_0_and_82,
drop constraint futures_pkey,
add primary key (date, team, league);

alter table facts.absences drop constraint absences_pkey, add primary key (date, team, name_key, league);
alter table facts.player_ids drop constraint player_ids_pkey, add primary key (league, outside_id);
alter table ingest.feeds drop constraint feeds_pkey, add primary key (league, source, topic);
alter table results.season_odds drop constraint season_odds_pkey, add primary key (league, as_of, team);
alter table results.seed_odds drop constraint seed_odds_pkey, add primary key (league, as_of, team, seed);
alter table results.standings
drop constraint standings_pkey,
drop constraint standings_as_of_conference_place_key,
add primary key (league, as_of, team),
add unique (league, as_of, conference, place),
alter column conference drop not null,
alter column division drop not null;

-- A game can be taken back, and the track record cannot.
alter table results.live_predictions drop constraint live_predictions_game_id_fkey;

-- A host is now only the home side of a cricket match.
alter table ingest.hosts rename to servers;
alter table ingest.servers rename column host to server;
alter index ingest.hosts_pkey rename to servers_pkey;

update results.parameters set name = replace(name, 'unboxed_', 'no_box_score_')
where starts_with(name, 'unboxed_');

-- A source's place in an order of preference. One that is not in it comes last.
create function facts.place_of(source text, preference text[]) returns integer language sql immutable as $$
    select coalesce(array_position(preference, source), 999)
$$;

create or replace view facts.matched_absences as
select
    a.date,
    a.team,
    a.player_name,
    a.status,
    a.source,
    coalesce(i.player_id, named.only_player, named.only_teammate) as player_id,
    a.league
from facts.absences as a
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

create or replace view facts.box_score_gaps as
select
    g.game_id,
    g.season,
    g.game_date,
    g.stage,
    g.status,
    g.home_team,
    g.away_team,
    g.espn_event_id,
    (
        select count(*) from facts.box_scores as b
        where b.game_id = g.game_id
    ) < 2 as lacks_box_score,
    (
        select coalesce(min(p.team) = max(p.team), true) from facts.player_box_scores as p
        where p.game_id = g.game_id
    ) as lacks_players,
    g.league
from facts.games as g
where g.status = 'final';

create or replace view results.outcomes as
select
    game_id,
    league,
    season,
    home_team,
    case when home_score > away_score then home_team when home_score < away_score then away_team end
        as winner,
    home_score - away_score as home_margin
from facts.games
where status = 'final'
union all
select
    game_id,
    league,
    extract(year from game_date)::smallint as season,
    first_team as home_team,
    winner,
    null::smallint as home_margin
from facts.matches
where winner is not null or result = 'draw';

create or replace view rankings.leagues as
select
    league,
    title,
    case when league = 'nba' then league collate "default" else sport end as sport,
    default_method
from facts.leagues
where is_listed;

create view rankings.teams as
select
    t.league,
    t.team,
    t.team_name,
    t.first_season,
    nullif(t.last_season, 2999) as last_season,
    t.first_day,
    t.last_day
from facts.teams as t
inner join facts.leagues as l on t.league = l.league
where l.is_listed;

create or replace view rankings.games as
select
    game_id,
    league,
    season,
    game_date,
    stage,
    status,
    home_team,
    away_team,
    is_neutral,
    home_score,
    away_score,
    case
        when home_score > away_score then home_team
        when home_score < away_score then away_team
    end as winner,
    case when home_score = away_score then 'draw' end as result,
    null::text as margin,
    null::integer as margin_runs,
    null::integer as margin_wickets,
    null::text as ground,
    null::text collate "C" as host,
    game_date as end_date,
    starts_at,
    source
from facts.games
union all
select
    game_id,
    league,
    season,
    game_date,
    'regular' as stage,
    'final' as status,
    home_team,
    away_team,
    is_neutral,
    null::integer as home_score,
    null::integer as away_score,
    winner,
    result,
    case when result = 'innings' then 'inns & ' else '' end
    || coalesce(margin_runs || ' run', margin_wickets || ' wicket')
    || case when coalesce(margin_runs, margin_wickets) = 1 then '' else 's' end as margin,
    margin_runs,
    margin_wickets,
    ground,
    host,
    end_date,
    null::timestamptz as starts_at,
    source
from facts.cricket_games;

create or replace view rankings.box_scores as
select
    b.game_id,
    g.season,
    g.game_date,
    b.team,
    b.minutes,
    b.points,
    b.field_goals_made,
    b.field_goals_attempted,
    b.threes_made,
    b.threes_attempted,
    b.free_throws_made,
    b.free_throws_attempted,
    b.offensive_rebounds,
    b.defensive_rebounds,
    b.assists,
    b.steals,
    b.blocks,
    b.turnovers,
    b.fouls,
    b.source,
    b.offensive_rebounds + b.defensive_rebounds as rebounds,
    b.team = g.home_team as is_home,
    case when b.team = g.home_team then g.away_team else g.home_team end as opponent,
    b.league
from facts.box_scores as b
inner join facts.games as g on b.game_id = g.game_id;

create or replace view rankings.player_box_scores as
select
    b.game_id,
    g.season,
    g.game_date,
    b.team,
    b.player_id,
    p.player_name,
    b.minutes,
    b.points,
    b.field_goals_made,
    b.field_goals_attempted,
    b.threes_made,
    b.threes_attempted,
    b.free_throws_made,
    b.free_throws_attempted,
    b.offensive_rebounds,
    b.defensive_rebounds,
    b.assists,
    b.steals,
    b.blocks,
    b.turnovers,
    b.fouls,
    b.plus_minus,
    b.source,
    b.offensive_rebounds + b.defensive_rebounds as rebounds,
    b.league
from facts.player_box_scores as b
inner join facts.games as g on b.game_id = g.game_id
inner join facts.players as p on b.player_id = p.player_id;

create or replace view rankings.lines as
select
    game_id,
    game_date,
    home_team,
    away_team,
    is_closing,
    home_spread,
    total,
    home_moneyline,
    away_moneyline,
    source,
    league
from facts.lines;

create or replace view rankings.futures as
select
    date,
    team,
    title_odds,
    win_total,
    source,
    league
from facts.futures;

create or replace view rankings.absences as
select
    date,
    team,
    player_id,
    player_name,
    status,
    source,
    league
from facts.matched_absences;

create or replace view rankings.unmatched_players as
select
    team,
    player_name,
    min(date) as first_listed,
    max(date) as last_listed,
    league
from facts.matched_absences
where player_id is null
group by league, team, player_name;

create or replace view rankings.latest as
with newest as materialized (
    select
        l.league,
        l.default_method as method,
        last_table.as_of,
        (
            select max(r.as_of) from results.ratings as r
            where r.league = l.league and r.method = l.default_method and r.as_of <= last_table.as_of - 7
        ) as week_before
    from rankings.leagues as l
    cross join lateral (
        select max(r.as_of) as as_of from results.ratings as r
        where r.league = l.league and r.method = l.default_method
    ) as last_table
)

select
    r.league,
    r.rank,
    r.team,
    coalesce(t.team_name, r.team) as team_name,
    r.rating,
    r.rating_sd,
    earlier.rank - r.rank as rank_change,
    r.method,
    r.as_of,
    r.games,
    r.offence,
    r.defence,
    r.full_strength_rating,
    i.is_simulated
from newest as n
inner join results.ratings as r on n.league = r.league and n.method = r.method and n.as_of = r.as_of
left join results.ratings as earlier
    on
        n.league = earlier.league
        and n.method = earlier.method
        and n.week_before = earlier.as_of
        and r.team = earlier.team
left join facts.teams as t
    on r.league = t.league and r.team = t.team and r.as_of between t.first_day and t.last_day
cross join ingest.instance as i
order by r.league, r.rank, r.team;

create or replace view rankings.priors as
select
    as_of,
    team,
    prior,
    games as window_games,
    league
from results.ratings
where method = 'bayes_ensemble';

create or replace view rankings.prediction_parts as
select
    game_id,
    method,
    as_of,
    game_date,
    home_team,
    away_team,
    teams_points,
    home_points,
    rest_points,
    absences_points,
    home_margin,
    league
from results.predictions
where method = 'power' and absences_points is not null;

create or replace view rankings.player_values as
select
    v.as_of,
    v.team,
    v.player_id,
    p.player_name,
    v.minutes,
    v.value_points,
    v.league
from results.player_values as v
inner join facts.players as p on v.player_id = p.player_id;

-- Without moneylines, a spread in basketball is read at the usual seven points to a unit of log odds.
create or replace view rankings.market_forecasts as
with payouts as (
    select
        game_id,
        game_date,
        home_team,
        is_closing,
        home_spread,
        league,
        (abs(home_moneyline) / 100::float8) ^ sign(home_moneyline) as home_payout,
        (abs(away_moneyline) / 100::float8) ^ sign(away_moneyline) as away_payout
    from facts.lines
    where
        num_nonnulls(home_moneyline, away_moneyline) = 2
        or home_spread is not null and league in (
            select l.league from facts.leagues as l
            where l.sport = 'basketball'
        )
)

select
    game_id,
    game_date,
    home_team,
    is_closing,
    coalesce(
        (1 + away_payout) / (2 + home_payout + away_payout), 1 / (1 + exp(home_spread / 7))
    ) as home_win_probability,
    -home_spread as home_margin,
    league
from payouts;

create or replace view results.scored_forecasts as
with forecasts as (
    select
        false as is_live,
        league,
        game_id,
        game_date,
        method,
        home_team,
        home_win_probability,
        draw_probability,
        home_margin
    from results.predictions
    where as_of = game_date
    union all
    select
        false as is_live,
        league,
        game_id,
        game_date,
        'market' as method,
        home_team,
        home_win_probability,
        0 as draw_probability,
        home_margin
    from rankings.market_forecasts
    where is_closing
    union all
    select
        false as is_live,
        league,
        game_id,
        game_date,
        forecaster as method,
        home_team,
        least(greatest(home_win_probability, 0.0001), 0.9999) as home_win_probability,
        0 as draw_probability,
        null as home_margin
    from facts.outside_forecasts
    union all
    select
        true as is_live,
        p.league,
        p.game_id,
        p.game_date,
        p.method,
        p.home_team,
        p.home_win_probability,
        p.draw_probability,
        p.home_margin
    from results.live_predictions as p
    where
        not exists (
            select 1 from results.live_predictions as later
            where
                later.game_id = p.game_id
                and later.method = p.method
                and later.live_prediction_id > p.live_prediction_id
        )
    union all
    select
        true as is_live,
        m.league,
        m.game_id,
        m.game_date,
        'market' as method,
        m.home_team,
        m.home_win_probability,
        0 as draw_probability,
        m.home_margin
    from rankings.market_forecasts as m
    where m.is_closing and m.game_id in (select p.game_id from results.live_predictions as p)
),

-- Sources can differ on who is at home on a neutral floor, so everything is from the forecast's own side.
given_a_winner as (
    select
        f.is_live,
        f.league,
        o.season,
        f.game_date,
        f.game_id,
        f.method,
        f.draw_probability,
        f.home_win_probability / (1 - f.draw_probability) as probability,
        o.winner = f.home_team as has_home_won,
        f.home_margin - case when f.home_team = o.home_team then o.home_margin else -o.home_margin end
            as margin_error
    from forecasts as f
    inner join results.outcomes as o on f.game_id = o.game_id and f.league = o.league
)

select
    is_live,
    league,
    season,
    game_date,
    game_id,
    method,
    draw_probability,
    probability,
    has_home_won,
    margin_error,
    case when has_home_won then probability when not has_home_won then 1 - probability end
        as winner_probability
from given_a_winner;

create or replace view rankings.standings as
select
    as_of,
    season,
    team,
    conference,
    division,
    place,
    wins,
    losses,
    games_behind,
    point_differential,
    is_division_leader,
    tiebreaker,
    league
from results.standings;

create or replace view rankings.season_odds as
select
    as_of,
    season,
    team,
    expected_wins,
    wins_low,
    wins_high,
    play_in_probability,
    playoff_probability,
    second_round_probability,
    conference_finals_probability,
    finals_probability,
    title_probability,
    market_title_probability,
    market_date,
    simulated_seasons,
    league
from results.season_odds;

create or replace view rankings.seed_odds as
select
    as_of,
    season,
    team,
    seed,
    probability,
    place_probability,
    league
from results.seed_odds;

create or replace view rankings.rejects as
select
    set_aside_at,
    source,
    reason,
    content,
    league
from ingest.rejects;

create or replace view rankings.disagreements as
select
    relation,
    row_key,
    column_name,
    kept_source,
    kept_value,
    other_source,
    other_value,
    league
from ingest.disagreements;

create or replace view rankings.feeds as
with pipelines as (
    select
        l.pipeline,
        bool_or(
            extract(month from now()) = any(l.months_in_season) or exists (
                select 1 from facts.games as g
                where g.league = l.league and g.game_date between current_date - 2 and current_date + 2
            )
        ) as is_in_season
    from facts.leagues as l
    group by l.pipeline
)

select
    f.source,
    f.topic,
    f.last_success,
    f.data_through,
    f.is_standby,
    f.last_error,
    not f.is_standby and (
        (coalesce(f.last_success < now() - interval '36 hours', true) and coalesce(p.is_in_season, true))
        -- It answers, but its results have stopped coming.
        or (
            f.topic = 'scores' and exists (
                select 1 from facts.games as g
                where
                    g.league = f.league
                    and g.status = 'scheduled'
                    and g.game_date between f.last_read_on - 14 and f.last_read_on - 3
            )
        )
    ) as is_stale,
    case when not f.is_standby and f.last_error is null then f.stands_in_for end as stands_in_for,
    f.league
from ingest.feeds as f
left join pipelines as p on f.league = p.pipeline;

-- With it go the keys that referred to it. A load checks its teams against the declaration.
drop table facts.nba_teams cascade;

-- Columns that mean the same wherever they stand.
do $$
declare
    place record;
begin
    for place in
        select table_name, column_name, meaning
        from information_schema.columns
        inner join (values
            ('league', 'The league, as in leagues.'),
            ('team', 'The franchise''s code in every season; in cricket, its present name. See teams.'),
            ('game_id', 'The game, unique across leagues: its date and teams, or Cricinfo''s match id.'),
            ('game_date', 'The date in the league''s time zone. In cricket, the first day.')
        ) as meanings (column_name, meaning) using (column_name)
        where table_schema = 'rankings' and table_name in (
            'leagues', 'games', 'box_scores', 'player_box_scores', 'lines', 'futures', 'absences',
            'unmatched_players', 'history', 'latest', 'priors', 'predictions', 'live_predictions',
            'prediction_parts', 'player_values', 'parameters', 'market_forecasts', 'scorecard',
            'live_scorecard', 'calibration', 'live_calibration', 'standings', 'season_odds', 'seed_odds',
            'feeds', 'freshness', 'publications', 'rejects', 'disagreements', 'instance', 'teams'
        )
    loop
        execute format('comment on column rankings.%I.%I is %L', place.table_name, place.column_name, place.meaning);
    end loop;
end
$$;

comment on view rankings.absences is
'One row per league, date and player on that date''s last injury report.';
comment on view rankings.box_scores is 'One row per basketball game and team.';
comment on view rankings.feeds is 'One row per league, source and topic that has been tried.';
comment on column rankings.feeds.is_stale is
'True if it should have given newer data by now. Never in a league''s off-season, or on standby.';
comment on column rankings.feeds.league is
'The league, or cricket for what the six leagues of cricket''s nations share.';
comment on column rankings.freshness.is_stale is
'True if it should have given newer data by now. Never in a league''s off-season, or on standby.';
comment on view rankings.futures is 'One row per league, date and team with a price.';
comment on view rankings.games is
'One row per game with two scores, played or not, and per finished cricket match.';
comment on column rankings.games.away_score is 'The away team''s final points. Null in cricket.';
comment on column rankings.games.home_score is 'The home team''s final points. Null in cricket.';
comment on column rankings.games.result is
'Cricket: won by runs, wickets or innings; or awarded, tie, draw, no_result. Elsewhere draw, or null.';
comment on column rankings.games.starts_at is 'Tip-off, where the source gave it. Null in cricket.';
comment on column rankings.history.defence is
'The defence''s part of the rating, in points; higher is better. Basketball''s power only.';
comment on column rankings.history.full_strength_rating is
'The rating with nobody out, in points. Basketball''s power only.';
comment on column rankings.history.offence is
'The offence''s part of the rating, in points. Basketball''s power only.';
comment on column rankings.history.rating is
'Strength on the method''s scale; higher is better. For power in basketball, points better than average.';
comment on column rankings.latest.defence is
'The defence''s part of the rating, in points; higher is better. Basketball''s power only.';
comment on column rankings.latest.full_strength_rating is
'The rating with nobody out, in points. Basketball''s power only.';
comment on column rankings.latest.offence is
'The offence''s part of the rating, in points. Basketball''s power only.';
comment on column rankings.latest.rating is
'Strength on the method''s scale; higher is better. For power in basketball, points better than average.';
comment on column rankings.latest.team_name is 'The team''s full name on as_of.';
comment on view rankings.leagues is 'One row per league that is on, or once was.';
comment on column rankings.leagues.sport is 'basketball, cricket or generic; but nba for the NBA.';
comment on view rankings.lines is 'One row per game with a betting line.';
comment on column rankings.live_predictions.draw_probability is
'Chance of a draw, from 0 to 1. Zero in a league without draws.';
comment on column rankings.live_predictions.total is
'Expected points of both teams together. Basketball''s power only.';
comment on column rankings.live_scorecard.draws is
'Drawn games that it forecast. They count only in log_loss_with_draws.';
comment on column rankings.live_scorecard.log_loss_with_draws is
'Where there are draws: log loss over home win, draw and away win. Even thirds score 1.099.';
comment on view rankings.market_forecasts is
'One row per game with a spread or moneylines: what its latest line forecasts.';
comment on view rankings.player_box_scores is 'One row per basketball game and player who played.';
comment on view rankings.player_values is
'One row per basketball player on a roster: what power makes of him as of the newest rating.';
comment on view rankings.prediction_parts is
'One row per basketball game: the four parts that add up to the margin that power forecast.';
comment on column rankings.predictions.draw_probability is
'Chance of a draw, from 0 to 1. Zero in a league without draws.';
comment on column rankings.predictions.total is
'Expected points of both teams together. Basketball''s power only.';
comment on view rankings.priors is
'One row per league, date and team: what stood behind that night''s bayes_ensemble.';
comment on column rankings.rejects.league is
'As in feeds. Null for a file of cricket matches, and for rows from before there was this column.';
comment on column rankings.scorecard.draws is
'Drawn games that it forecast. They count only in log_loss_with_draws.';
comment on column rankings.scorecard.log_loss_with_draws is
'Where there are draws: log loss over home win, draw and away win. Even thirds score 1.099.';
comment on view rankings.season_odds is
'One row per league, date and team: the rest of the season, simulated from power. Chances run from 0 to 1.';
comment on column rankings.season_odds.conference_finals_probability is
'Of being among the last four: the conference finals, or the semifinals.';
comment on column rankings.season_odds.play_in_probability is
'Of finishing in a play-in place: 7th to 10th in the NBA. Zero in seasons with no play-in.';
comment on column rankings.season_odds.playoff_probability is
'Of being seeded in the playoffs, directly or through the play-in.';
comment on column rankings.season_odds.second_round_probability is
'Of reaching the second round, by a win or a bye.';
comment on view rankings.seed_odds is
'One row per league, date, team and seed. Each probability sums to 1 over a team''s seeds.';
comment on column rankings.seed_odds.seed is
'The playoff seeds come first, and then the other teams in order of place.';
comment on view rankings.standings is
'One row per league, date and team: the regular season so far, with ties settled as if it ended that day.';
comment on column rankings.standings.conference is 'Such as East. Null in a league without conferences.';
comment on column rankings.standings.division is 'The division''s name. Null in a league without divisions.';
comment on column rankings.standings.games_behind is 'Games behind the team whose place is 1.';
comment on column rankings.standings.place is
'From 1, before any play-in: in the conference, or in the league if that is seeded as one.';
comment on view rankings.teams is
'One row per league, franchise and run of seasons under one name. Cricket''s nations are not here.';
comment on column rankings.teams.first_day is 'The first day of first_season.';
comment on column rankings.teams.first_season is 'The first of them, as far back as the league is declared.';
comment on column rankings.teams.last_day is
'The last day of last_season, or a day far ahead. Join on a date between the two.';
comment on column rankings.teams.last_season is 'The last of them. Null while it goes on.';
comment on column rankings.teams.team_name is 'Its full name in these seasons.';
