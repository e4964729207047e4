-- depends: 0014_rosters
-- A rating that is steady and explained, players' ratings for every date, and the teams' ordinary figures.

-- The four columns of points are running totals that add up to the rating. Only their changes mean anything.
alter table results.ratings
add column tonight_rating double precision,
add column results_points double precision,
add column market_points double precision,
add column injuries_points double precision,
add column roster_points double precision;

-- What power makes of each player on each date of a table. It is large, so has one index and no foreign key.
create table results.player_ratings (
    league text collate "C",
    as_of date,
    player_id integer,
    team text collate "C" not null,
    rank smallint,
    rating real,
    offence real,
    defence real,
    rating_sd real,
    minutes real not null,
    value_points real not null,
    play_probability real,
    availability real,
    return_date date,
    is_out_for_season boolean,
    status text,
    primary key (league, as_of, player_id)
);

-- These rows have no rating. They serve rankings.player_values until the league is rated again.
insert into results.player_ratings (league, as_of, player_id, team, minutes, value_points)
select
    league,
    as_of,
    player_id,
    team,
    round(minutes::numeric, 2) as minutes,
    round(value_points::numeric, 2) as value_points
from results.player_values;

-- Power's state has a new format, and all that it published a new meaning.
delete from results.states as s using facts.leagues as l
where s.league = l.league and l.sport = 'basketball' and s.method = 'power';

-- Its refits are of parameters that it no longer has, and would hide the shipped fits. They are kept apart.
update results.parameters as p set method = 'power_1'
from facts.leagues as l
where p.league = l.league and l.sport = 'basketball' and p.method = 'power' and p.source = 'refit';

insert into results.changes (league, affects_from)
select
    l.league,
    '1800-01-01' as affects_from
from facts.leagues as l
where
    l.sport = 'basketball' and exists (
        select 1 from results.ratings as r
        where r.league = l.league
    );

-- Without its digest, a league's declaration is copied again, and fills these in.
alter table facts.leagues add column game_minutes integer, add column overtime_minutes integer;
update facts.leagues set declaration_digest = null
where sport = 'basketball';

create or replace view rankings.leagues as
select
    league,
    title,
    case when league = 'nba' then league collate "default" else sport end as sport,
    default_method,
    game_minutes,
    overtime_minutes
from facts.leagues
where is_listed;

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
    source,
    overtimes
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
    source,
    null::integer as overtimes
from facts.cricket_games;

-- Teams' ratings.

create or replace view rankings.history as
select
    league,
    method,
    as_of,
    rank,
    team,
    rating,
    rating_sd,
    games,
    offence,
    defence,
    full_strength_rating,
    coalesce(tonight_rating, rating) as tonight_rating
from results.ratings;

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
    i.is_simulated,
    coalesce(r.tonight_rating, r.rating) as tonight_rating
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

create view rankings.rating_changes as
select
    r.league,
    r.as_of,
    r.rank,
    r.team,
    r.rating,
    week_before.as_of as compared_with,
    earlier.rank - r.rank as rank_change,
    r.rating - earlier.rating as rating_change,
    r.results_points - earlier.results_points as results,
    r.market_points - earlier.market_points as market,
    r.injuries_points - earlier.injuries_points as injuries,
    r.roster_points - earlier.roster_points as roster
from facts.leagues as l
inner join results.ratings as r on l.league = r.league and r.method = 'power'
left join lateral (
    select w.as_of from results.ratings as w
    where w.league = r.league and w.method = 'power' and w.as_of <= r.as_of - 7
    order by w.as_of desc
    limit 1
) as week_before on true
-- The limit keeps this a look-up by key, whatever Postgres expects of the conditions on the view.
left join lateral (
    select e.* from results.ratings as e
    where (e.league, e.method, e.as_of, e.team) = (r.league, 'power', week_before.as_of, r.team)
    limit 1  -- noqa: AM09
) as earlier on true
where l.sport = 'basketball';

-- Players' ratings.

create view rankings.player_history as
select
    r.league,
    r.as_of,
    r.rank,
    r.player_id,
    p.player_name,
    r.team,
    r.rating,
    r.offence,
    r.defence,
    r.rating_sd,
    r.minutes,
    r.value_points,
    r.status,
    r.play_probability,
    r.availability,
    r.return_date,
    r.is_out_for_season
from results.player_ratings as r
inner join facts.players as p on r.player_id = p.player_id
where r.rating is not null;

create function rankings.players_on_date(league text, day date)
returns setof rankings.player_history language sql stable as $$
    select p.*
    from rankings.player_history as p
    where p.league = $1 and p.as_of = (
        select max(h.as_of) from rankings.history as h
        where h.league = $1 and h.method = 'power' and h.as_of <= $2
    )
    order by p.rank, p.player_name, p.player_id
$$;

create view rankings.players as
select
    p.league,
    p.as_of,
    p.rank,
    p.player_id,
    p.player_name,
    p.team,
    p.rating,
    p.offence,
    p.defence,
    p.rating_sd,
    p.minutes,
    p.value_points,
    p.status,
    p.play_probability,
    p.availability,
    p.return_date,
    p.is_out_for_season
from rankings.leagues as l
cross join lateral rankings.players_on_date(l.league, 'infinity') as p
order by p.league, p.rank, p.player_name, p.player_id;

-- By way of numeric, a real keeps its short form as a double.
create or replace view rankings.player_values as
with newest as materialized (
    select
        l.league,
        (
            select max(r.as_of) from results.player_ratings as r
            where r.league = l.league
        ) as as_of
    from facts.leagues as l
)

select
    r.as_of,
    r.team,
    r.player_id,
    p.player_name,
    r.minutes::numeric::double precision as minutes,
    r.value_points::numeric::double precision as value_points,
    r.league
from newest as n
inner join results.player_ratings as r on n.league = r.league and n.as_of = r.as_of
inner join facts.players as p on r.player_id = p.player_id;

drop table results.player_values;

-- Teams' figures. The estimate of possessions and the four factors are Dean Oliver's.

create function rankings.team_stats_on_date(league text, day date)
returns table (
    league text,
    season integer,
    team text,
    games integer,
    wins integer,
    losses integer,
    points_per_game double precision,
    opponent_points_per_game double precision,
    box_score_games integer,
    offensive_rating double precision,
    defensive_rating double precision,
    net_rating double precision,
    pace_games integer,
    pace double precision,
    effective_field_goal_rate double precision,
    turnover_rate double precision,
    offensive_rebound_rate double precision,
    free_throw_rate double precision,
    opponent_effective_field_goal_rate double precision,
    opponent_turnover_rate double precision,
    opponent_offensive_rebound_rate double precision,
    opponent_free_throw_rate double precision
) language sql stable as $$
    with played as materialized (
        select g.*, l.game_minutes, l.overtime_minutes
        from rankings.games as g
        inner join rankings.leagues as l on g.league = l.league and l.sport in ('basketball', 'nba')
        where
            g.league = $1 and g.stage = 'regular' and g.status = 'final' and g.game_date < $2
            and g.season = (
                select newest.season from rankings.games as newest
                where
                    newest.league = $1 and newest.stage = 'regular' and newest.status = 'final'
                    and newest.game_date < $2
                order by newest.game_date desc
                limit 1
            )
    ),

    records as (
        select
            g.league,
            g.season,
            side.team,
            count(*)::integer as games,
            count(*) filter (where side.scored > side.allowed)::integer as wins,
            count(*) filter (where side.scored < side.allowed)::integer as losses,
            avg(side.scored)::float8 as points_per_game,
            avg(side.allowed)::float8 as opponent_points_per_game
        from played as g
        cross join lateral (
            values (g.home_team, g.home_score, g.away_score), (g.away_team, g.away_score, g.home_score)
        ) as side (team, scored, allowed)
        group by g.league, g.season, side.team
    ),

    -- Players' minutes are rounded, so their sum is only a guide to the number of overtimes.
    whole_box_scores as materialized (
        select
            b.game_id,
            b.team,
            b.points,
            b.field_goals_attempted as shots,
            b.field_goals_attempted - b.field_goals_made as misses,
            b.field_goals_made + 0.5::float8 * b.threes_made as effective_makes,
            b.free_throws_made,
            b.free_throws_attempted,
            b.offensive_rebounds,
            b.defensive_rebounds,
            b.turnovers,
            b.field_goals_attempted + 0.44::float8 * b.free_throws_attempted + b.turnovers as plays,
            1 + g.overtime_minutes::float8 / g.game_minutes * coalesce(g.overtimes, case
                when b.minutes / 5 > g.game_minutes - g.overtime_minutes / 2.0
                    then round((b.minutes / 5 - g.game_minutes) / g.overtime_minutes)
            end) as regulation_games
        from played as g
        -- The offset keeps this a look-up by game.
        cross join lateral (
            select s.* from rankings.box_scores as s where s.game_id = g.game_id offset 0
        ) as b
        where
            b.field_goals_attempted > 0 and b.defensive_rebounds > 0
            and num_nulls(
                b.field_goals_made, b.threes_made, b.free_throws_made, b.free_throws_attempted,
                b.offensive_rebounds, b.turnovers
            ) = 0
    ),

    -- A game counts only if both box scores are whole. Its two estimates of possessions are averaged.
    totals as (
        select
            us.team,
            count(*)::integer as box_score_games,
            100 * sum(us.points) / sum(game.possessions) as offensive_rating,
            100 * sum(them.points) / sum(game.possessions) as defensive_rating,
            count(game.length)::integer as pace_games,
            sum(game.possessions) filter (where game.length is not null) / sum(game.length) as pace,
            sum(us.effective_makes) / sum(us.shots) as effective_field_goal_rate,
            sum(us.turnovers) / sum(us.plays) as turnover_rate,
            sum(us.offensive_rebounds)::float8 / sum(us.offensive_rebounds + them.defensive_rebounds)
                as offensive_rebound_rate,
            sum(us.free_throws_made)::float8 / sum(us.shots) as free_throw_rate,
            sum(them.effective_makes) / sum(them.shots) as opponent_effective_field_goal_rate,
            sum(them.turnovers) / sum(them.plays) as opponent_turnover_rate,
            sum(them.offensive_rebounds)::float8 / sum(them.offensive_rebounds + us.defensive_rebounds)
                as opponent_offensive_rebound_rate,
            sum(them.free_throws_made)::float8 / sum(them.shots) as opponent_free_throw_rate
        from whole_box_scores as us
        inner join whole_box_scores as them on us.game_id = them.game_id and us.team <> them.team
        cross join lateral (
            select
                (
                    us.shots + them.shots + us.turnovers + them.turnovers
                    + 0.4::float8 * (us.free_throws_attempted + them.free_throws_attempted)
                    - 1.07::float8 * us.misses * us.offensive_rebounds
                        / (us.offensive_rebounds + them.defensive_rebounds)
                    - 1.07::float8 * them.misses * them.offensive_rebounds
                        / (them.offensive_rebounds + us.defensive_rebounds)
                ) / 2 as possessions,
                greatest(us.regulation_games, them.regulation_games) as length
        ) as game
        group by us.team
    )

    select
        r.league,
        r.season,
        r.team,
        r.games,
        r.wins,
        r.losses,
        r.points_per_game,
        r.opponent_points_per_game,
        coalesce(t.box_score_games, 0),
        t.offensive_rating,
        t.defensive_rating,
        t.offensive_rating - t.defensive_rating as net_rating,
        coalesce(t.pace_games, 0),
        t.pace,
        t.effective_field_goal_rate,
        t.turnover_rate,
        t.offensive_rebound_rate,
        t.free_throw_rate,
        t.opponent_effective_field_goal_rate,
        t.opponent_turnover_rate,
        t.opponent_offensive_rebound_rate,
        t.opponent_free_throw_rate
    from records as r
    left join totals as t on r.team = t.team
    order by net_rating desc nulls last, r.team
$$;

create view rankings.team_stats as
with seasons as (
    select
        g.league,
        g.season,
        max(g.game_date) as last_game_date
    from facts.games as g
    inner join facts.leagues as l on g.league = l.league
    where l.sport = 'basketball' and g.stage = 'regular' and g.status = 'final'
    group by g.league, g.season
)

-- League and season come from the list, so a condition on them spares the other seasons' sums.
select
    s.league,
    s.season,
    t.team,
    t.games,
    t.wins,
    t.losses,
    t.points_per_game,
    t.opponent_points_per_game,
    t.box_score_games,
    t.offensive_rating,
    t.defensive_rating,
    t.net_rating,
    t.pace_games,
    t.pace,
    t.effective_field_goal_rate,
    t.turnover_rate,
    t.offensive_rebound_rate,
    t.free_throw_rate,
    t.opponent_effective_field_goal_rate,
    t.opponent_turnover_rate,
    t.opponent_offensive_rebound_rate,
    t.opponent_free_throw_rate
from seasons as s
cross join lateral rankings.team_stats_on_date(s.league, s.last_game_date + 1) as t;

-- Comments.

comment on column rankings.leagues.game_minutes is 'The length of a game without overtime. Basketball only.';
comment on column rankings.leagues.overtime_minutes is 'The length of one overtime. Basketball only.';
comment on column rankings.games.overtimes is 'Overtimes played, where the source said. Null in cricket.';

comment on view rankings.rating_changes is
'One row per basketball league, date and team: the week''s change in power''s rating, in parts that add up.';
comment on column rankings.rating_changes.rank is 'Place in the table, from 1. Equal ratings share a place.';
comment on column rankings.rating_changes.rating is 'Points a game better than average, as in history.';
comment on column rankings.rating_changes.compared_with is
'The date of the table that stood seven days before as_of. Early in a season, that is last season''s last.';
comment on column rankings.rating_changes.rank_change is
'Places gained since then. Null, like the other changes, if the team was not ranked then.';
comment on column rankings.rating_changes.rating_change is
'Points of rating gained since then: results + market + injuries + roster.';
comment on column rankings.rating_changes.results is 'Points of the change from how games went.';
comment on column rankings.rating_changes.market is 'Points of the change from betting lines and futures.';
comment on column rankings.rating_changes.injuries is
'Points of the change from who is out, and for how long.';
comment on column rankings.rating_changes.roster is 'Points of the change from who is on the team.';

comment on view rankings.player_history is
'One row per basketball league, date of a table of power, and player on a team.';
comment on view rankings.players is
'One row per basketball league and player on a team, as of power''s newest table.';
comment on function rankings.players_on_date is
'One row per player on a team, as of the table of power that stood on a day, with the columns of players.';

comment on function rankings.team_stats_on_date is
'One row per team that has played, with the columns of team_stats, from the games that ended before a day. '
'Until a season''s first game has ended, it gives the season before.';
comment on view rankings.team_stats is
'One row per basketball league, season and team: its regular season so far, with no allowance for opponents.';
comment on column rankings.team_stats.season is 'The year in which the season ends.';
comment on column rankings.team_stats.games is 'Games played.';
comment on column rankings.team_stats.wins is 'Games won.';
comment on column rankings.team_stats.losses is 'Games lost.';
comment on column rankings.team_stats.points_per_game is 'Points scored a game, over all games.';
comment on column rankings.team_stats.opponent_points_per_game is 'Points allowed a game, over all games.';
comment on column rankings.team_stats.box_score_games is
'Games with a whole box score for both teams. The ratings and the rates cover only these.';
comment on column rankings.team_stats.offensive_rating is
'Points scored per 100 possessions, which are estimated from the box score.';
comment on column rankings.team_stats.defensive_rating is
'Points allowed per 100 possessions; lower is better.';
comment on column rankings.team_stats.net_rating is 'offensive_rating less defensive_rating.';
comment on column rankings.team_stats.pace_games is
'Those of box_score_games whose length is known. Pace covers only these.';
comment on column rankings.team_stats.pace is 'Possessions per game of the league''s game_minutes.';
comment on column rankings.team_stats.effective_field_goal_rate is
'Field goals made per attempt, with a three counted as one and a half.';
comment on column rankings.team_stats.turnover_rate is
'Turnovers per play: field goals attempted, turnovers, and 0.44 for each free throw attempted.';
comment on column rankings.team_stats.offensive_rebound_rate is
'The team''s share of the rebounds of its own misses.';
comment on column rankings.team_stats.free_throw_rate is 'Free throws made per field goal attempted.';
comment on column rankings.team_stats.opponent_effective_field_goal_rate is
'Its opponents'' effective_field_goal_rate; lower is better.';
comment on column rankings.team_stats.opponent_turnover_rate is
'Its opponents'' turnover_rate; higher is better.';
comment on column rankings.team_stats.opponent_offensive_rebound_rate is
'Its opponents'' offensive_rebound_rate, which is 1 less its own defensive rebound rate.';
comment on column rankings.team_stats.opponent_free_throw_rate is
'Its opponents'' free_throw_rate; lower is better.';

-- Columns that mean the same in several relations.
do $$
declare
    teams text[] := array['history', 'latest'];
    players text[] := array['players', 'player_history'];
    added text[] := players || array['rating_changes', 'team_stats'];
    place record;
begin
    for place in
        select unnest(relations) as relation, column_name, meaning
        from (values
            (added, 'league', 'The league, as in leagues.'),
            (added, 'team', 'The franchise''s code in every season. See teams.'),
            (array_remove(added, 'team_stats'), 'as_of',
                'The date on whose morning this held. It uses games that ended before that date.'),
            (teams, 'rating',
                'Strength on the method''s scale; higher is better. '
                'For power in basketball, points a game better than average over the coming four weeks.'),
            (teams, 'tonight_rating',
                'For power in basketball, the rating with that day''s absences in full, on the same scale. Elsewhere it equals rating.'),
            (players, 'rank', 'Place among the league''s players, from 1. Equal ratings share a place.'),
            (players, 'player_id', 'This database''s id of the player, the same for every source.'),
            (players, 'player_name', 'The player''s name.'),
            (players, 'rating', 'Points per 100 possessions above the average player: offence + defence.'),
            (players, 'offence', 'The offence''s part of the rating.'),
            (players, 'defence', 'The defence''s part of the rating; higher is better.'),
            (players, 'rating_sd', 'Standard deviation of the rating.'),
            (players, 'minutes', 'Expected minutes in a game that the player plays.'),
            (players, 'value_points',
                'Points that the team loses in a game without the player, which depends on who fills in.'),
            (players, 'status',
                'The listing that stands: out, doubtful, questionable, day_to_day or probable. '
                'absent for a regular who is missing games with no report. Null for anyone else.'),
            (players, 'play_probability', 'Chance of playing in a game on as_of, from 0 to 1.'),
            (players, 'availability',
                'Share of the next 28 days'' games that the player is expected to play, as the team''s rating has it.'),
            (players, 'return_date',
                'When a player who is out is due back, as a source or a file gave it. Null if that only named the next game.'),
            (players, 'is_out_for_season', 'True if the player will not play again this season.')
        ) as meanings (relations, column_name, meaning)
    loop
        execute format('comment on column rankings.%I.%I is %L', place.relation, place.column_name, place.meaning);
    end loop;
end
$$;
