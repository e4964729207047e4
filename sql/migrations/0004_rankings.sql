-- depends: 0003_results
-- The schema that users query. Its names are public: add to them, and never change one.

create schema rankings;
comment on schema rankings is 'Power rankings, forecasts, and the facts behind them.';

create view rankings.leagues as
select
    league,
    title,
    sport,
    default_method
from facts.leagues;

comment on view rankings.leagues is 'One row per league.';
comment on column rankings.leagues.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.leagues.title is 'The league''s name for people.';
comment on column rankings.leagues.sport is 'nba or cricket.';
comment on column rankings.leagues.default_method is 'The method that latest shows.';

create view rankings.games as
select
    game_id,
    'nba' collate "C" as league,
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
    null::text as result,
    null::text as margin,
    null::integer as margin_runs,
    null::integer as margin_wickets,
    null::text as ground,
    null::text collate "C" as host,
    game_date as end_date,
    starts_at,
    source
from facts.nba_games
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

comment on view rankings.games is 'One row per NBA game, played or not, and per finished cricket match.';
comment on column rankings.games.game_id is
'NBA: the date and both teams in alphabetical order. Cricket: Cricinfo''s match id.';
comment on column rankings.games.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.games.season is
'The year in which the season ends; in cricket, the year of the match''s first day.';
comment on column rankings.games.game_date is 'NBA: the date in New York. Cricket: the first day.';
comment on column rankings.games.stage is 'regular, play_in, playoff or cup_final.';
comment on column rankings.games.status is 'scheduled, final, postponed or cancelled.';
comment on column rankings.games.home_team is 'The home team; at a neutral site, the first named.';
comment on column rankings.games.away_team is 'The other team.';
comment on column rankings.games.is_neutral is 'True if neither team is at home.';
comment on column rankings.games.home_score is 'The home team''s final points. NBA only.';
comment on column rankings.games.away_score is 'The away team''s final points. NBA only.';
comment on column rankings.games.winner is 'The team that won. Null without one.';
comment on column rankings.games.result is
'Cricket: won by runs, wickets or innings; or awarded, tie, draw, no_result.';
comment on column rankings.games.margin is
'Cricket: the winning margin in words, such as 5 wickets or inns & 25 runs.';
comment on column rankings.games.margin_runs is
'Cricket: the winning margin in runs, also for an innings win.';
comment on column rankings.games.margin_wickets is 'Cricket: the winning margin in wickets.';
comment on column rankings.games.ground is 'Cricket: the ground, as the source names it.';
comment on column rankings.games.host is
'Cricket: the country played in, spelled as its team. Null if unknown.';
comment on column rankings.games.end_date is 'The last day of play. The game counts from the day after.';
comment on column rankings.games.starts_at is 'Tip-off, where the source gave it. NBA only.';
comment on column rankings.games.source is 'Where the row came from: a source''s name, or import.';

create view rankings.box_scores as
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
    case when b.team = g.home_team then g.away_team else g.home_team end as opponent
from facts.box_scores as b
inner join facts.nba_games as g on b.game_id = g.game_id;

comment on view rankings.box_scores is 'One row per NBA game and team.';
comment on column rankings.box_scores.game_id is
'NBA: the date and both teams in alphabetical order. Cricket: Cricinfo''s match id.';
comment on column rankings.box_scores.season is
'The year in which the season ends; in cricket, the year of the match''s first day.';
comment on column rankings.box_scores.game_date is 'NBA: the date in New York. Cricket: the first day.';
comment on column rankings.box_scores.team is
'The NBA franchise''s present three-letter code; in cricket, the full name.';
comment on column rankings.box_scores.minutes is
'Minutes played by all five positions: 240 without overtime.';
comment on column rankings.box_scores.points is 'Points scored.';
comment on column rankings.box_scores.field_goals_made is 'Field goals made, threes included.';
comment on column rankings.box_scores.field_goals_attempted is 'Field goals attempted, threes included.';
comment on column rankings.box_scores.threes_made is 'Three-pointers made.';
comment on column rankings.box_scores.threes_attempted is 'Three-pointers attempted.';
comment on column rankings.box_scores.free_throws_made is 'Free throws made.';
comment on column rankings.box_scores.free_throws_attempted is 'Free throws attempted.';
comment on column rankings.box_scores.offensive_rebounds is 'Offensive rebounds.';
comment on column rankings.box_scores.defensive_rebounds is 'Defensive rebounds.';
comment on column rankings.box_scores.assists is 'Assists.';
comment on column rankings.box_scores.steals is 'Steals.';
comment on column rankings.box_scores.blocks is 'Blocked shots.';
comment on column rankings.box_scores.turnovers is 'Turnovers.';
comment on column rankings.box_scores.fouls is 'Personal fouls.';
comment on column rankings.box_scores.source is 'Where the row came from: a source''s name, or import.';
comment on column rankings.box_scores.rebounds is 'Offensive and defensive rebounds.';
comment on column rankings.box_scores.is_home is 'True for the home team, also at a neutral site.';
comment on column rankings.box_scores.opponent is 'The other team.';

create view rankings.player_box_scores as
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
    b.offensive_rebounds + b.defensive_rebounds as rebounds
from facts.player_box_scores as b
inner join facts.nba_games as g on b.game_id = g.game_id
inner join facts.players as p on b.player_id = p.player_id;

comment on view rankings.player_box_scores is 'One row per NBA game and player who played.';
comment on column rankings.player_box_scores.game_id is
'NBA: the date and both teams in alphabetical order. Cricket: Cricinfo''s match id.';
comment on column rankings.player_box_scores.season is
'The year in which the season ends; in cricket, the year of the match''s first day.';
comment on column rankings.player_box_scores.game_date is
'NBA: the date in New York. Cricket: the first day.';
comment on column rankings.player_box_scores.team is
'The NBA franchise''s present three-letter code; in cricket, the full name.';
comment on column rankings.player_box_scores.player_id is
'This database''s id of the player, the same for every source.';
comment on column rankings.player_box_scores.player_name is 'The player''s name.';
comment on column rankings.player_box_scores.minutes is 'Minutes played.';
comment on column rankings.player_box_scores.points is 'Points scored.';
comment on column rankings.player_box_scores.field_goals_made is 'Field goals made, threes included.';
comment on column rankings.player_box_scores.field_goals_attempted is
'Field goals attempted, threes included.';
comment on column rankings.player_box_scores.threes_made is 'Three-pointers made.';
comment on column rankings.player_box_scores.threes_attempted is 'Three-pointers attempted.';
comment on column rankings.player_box_scores.free_throws_made is 'Free throws made.';
comment on column rankings.player_box_scores.free_throws_attempted is 'Free throws attempted.';
comment on column rankings.player_box_scores.offensive_rebounds is 'Offensive rebounds.';
comment on column rankings.player_box_scores.defensive_rebounds is 'Defensive rebounds.';
comment on column rankings.player_box_scores.assists is 'Assists.';
comment on column rankings.player_box_scores.steals is 'Steals.';
comment on column rankings.player_box_scores.blocks is 'Blocked shots.';
comment on column rankings.player_box_scores.turnovers is 'Turnovers.';
comment on column rankings.player_box_scores.fouls is 'Personal fouls.';
comment on column rankings.player_box_scores.plus_minus is
'The team''s margin while the player was on the court, in points.';
comment on column rankings.player_box_scores.source is
'Where the row came from: a source''s name, or import.';
comment on column rankings.player_box_scores.rebounds is 'Offensive and defensive rebounds.';

create view rankings.lines as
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
    source
from facts.lines;

comment on view rankings.lines is 'One row per NBA game with a betting line.';
comment on column rankings.lines.game_id is
'NBA: the date and both teams in alphabetical order. Cricket: Cricinfo''s match id.';
comment on column rankings.lines.game_date is 'NBA: the date in New York. Cricket: the first day.';
comment on column rankings.lines.home_team is 'The home team; at a neutral site, the first named.';
comment on column rankings.lines.away_team is 'The other team.';
comment on column rankings.lines.is_closing is
'True for the last line before tip-off; false for a current one.';
comment on column rankings.lines.home_spread is
'The home team''s handicap in points: below zero when it is favoured.';
comment on column rankings.lines.total is 'The line on both teams'' points together.';
comment on column rankings.lines.home_moneyline is 'American odds on the home team.';
comment on column rankings.lines.away_moneyline is 'American odds on the away team.';
comment on column rankings.lines.source is 'Where the row came from: a source''s name, or import.';

create view rankings.futures as
select
    date,
    team,
    title_odds,
    win_total,
    source
from facts.futures;

comment on view rankings.futures is 'One row per date and NBA team with a price.';
comment on column rankings.futures.date is 'The date in New York on which this was fetched or listed.';
comment on column rankings.futures.team is
'The NBA franchise''s present three-letter code; in cricket, the full name.';
comment on column rankings.futures.title_odds is 'American odds on winning the title.';
comment on column rankings.futures.win_total is
'The bookmakers'' line on regular-season wins. Only imports have it.';
comment on column rankings.futures.source is 'Where the row came from: a source''s name, or import.';

create view rankings.absences as
select
    date,
    team,
    player_id,
    player_name,
    status,
    source
from facts.matched_absences;

comment on view rankings.absences is 'One row per date and NBA player on that date''s last injury report.';
comment on column rankings.absences.date is 'The date in New York on which this was fetched or listed.';
comment on column rankings.absences.team is
'The NBA franchise''s present three-letter code; in cricket, the full name.';
comment on column rankings.absences.player_id is
'The player in player_box_scores. Null if the name matches nobody, or more than one.';
comment on column rankings.absences.player_name is 'The player''s name.';
comment on column rankings.absences.status is 'out, doubtful, questionable or day_to_day.';
comment on column rankings.absences.source is 'Where the row came from: a source''s name, or import.';

create view rankings.unmatched_players as
select
    team,
    player_name,
    min(date) as first_listed,
    max(date) as last_listed
from facts.matched_absences
where player_id is null
group by team, player_name;

comment on view rankings.unmatched_players is
'One row per team and name on an injury report that matches no one player. Forecasts ignore them.';
comment on column rankings.unmatched_players.team is
'The NBA franchise''s present three-letter code; in cricket, the full name.';
comment on column rankings.unmatched_players.player_name is 'The player''s name.';
comment on column rankings.unmatched_players.first_listed is 'The first report with the name.';
comment on column rankings.unmatched_players.last_listed is 'The last report with the name.';

create view rankings.history as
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
    full_strength_rating
from results.ratings;

comment on view rankings.history is
'One row per league, method, ranked team and date on which an input changed.';
comment on column rankings.history.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.history.method is 'The rating method.';
comment on column rankings.history.as_of is
'The date on whose morning this held. It uses games that ended before that date.';
comment on column rankings.history.rank is 'Place in the table, from 1. Equal ratings share a place.';
comment on column rankings.history.team is
'The NBA franchise''s present three-letter code; in cricket, the full name.';
comment on column rankings.history.rating is
'Strength on the method''s scale; higher is better. For power in the NBA, points better than average.';
comment on column rankings.history.rating_sd is
'Standard deviation of the rating, on its scale. Null where the method has none.';
comment on column rankings.history.games is 'Games behind the rating.';
comment on column rankings.history.offence is 'The offence''s part of the rating, in points. NBA power only.';
comment on column rankings.history.defence is
'The defence''s part of the rating, in points; higher is better. NBA power only.';
comment on column rankings.history.full_strength_rating is
'The rating with nobody out, in points. NBA power only.';

create function rankings.on_date(league text, day date, method text default null)
returns setof rankings.history language sql stable as $$
    select h.*
    from rankings.leagues as l
    cross join lateral (
        select n.method, n.as_of
        from rankings.history as n
        where n.league = l.league and n.method = coalesce($3 collate "C", l.default_method) and n.as_of <= $2
        order by n.as_of desc
        limit 1
    ) as newest
    inner join rankings.history as h on (h.league, h.method, h.as_of) = (l.league, newest.method, newest.as_of)
    where l.league = $1
    order by h.rank, h.team
$$;

comment on function rankings.on_date is
'One row per ranked team: the table that stood on a day, with the columns of history. '
'Without a method, the league''s default.';

create view rankings.latest as
with newest as materialized (
    select
        l.league,
        l.default_method as method,
        last_table.as_of,
        (
            select max(r.as_of) from results.ratings as r
            where r.league = l.league and r.method = l.default_method and r.as_of <= last_table.as_of - 7
        ) as week_before
    from facts.leagues as l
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
left join facts.nba_teams as t on r.team = t.team
cross join ingest.instance as i
order by r.league, r.rank, r.team;

comment on view rankings.latest is
'One row per league and ranked team: the newest table of the league''s default method.';
comment on column rankings.latest.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.latest.rank is 'Place in the table, from 1. Equal ratings share a place.';
comment on column rankings.latest.team is
'The NBA franchise''s present three-letter code; in cricket, the full name.';
comment on column rankings.latest.team_name is 'The team''s present full name.';
comment on column rankings.latest.rating is
'Strength on the method''s scale; higher is better. For power in the NBA, points better than average.';
comment on column rankings.latest.rating_sd is
'Standard deviation of the rating, on its scale. Null where the method has none.';
comment on column rankings.latest.rank_change is
'Places gained since seven days before as_of. Null if the team was not ranked then.';
comment on column rankings.latest.method is 'The rating method.';
comment on column rankings.latest.as_of is
'The date on whose morning this held. It uses games that ended before that date.';
comment on column rankings.latest.games is 'Games behind the rating.';
comment on column rankings.latest.offence is 'The offence''s part of the rating, in points. NBA power only.';
comment on column rankings.latest.defence is
'The defence''s part of the rating, in points; higher is better. NBA power only.';
comment on column rankings.latest.full_strength_rating is
'The rating with nobody out, in points. NBA power only.';
comment on column rankings.latest.is_simulated is 'True in the demo, where everything is invented.';

create view rankings.priors as
select
    as_of,
    team,
    prior,
    games as window_games
from results.ratings
where league = 'nba' and method = 'bayes_ensemble';

comment on view rankings.priors is
'One row per date and NBA team: what stood behind that night''s bayes_ensemble.';
comment on column rankings.priors.as_of is
'The date on whose morning this held. It uses games that ended before that date.';
comment on column rankings.priors.team is
'The NBA franchise''s present three-letter code; in cricket, the full name.';
comment on column rankings.priors.prior is 'The rating before the window''s games, in points.';
comment on column rankings.priors.window_games is 'The team''s games in that night''s window.';

create view rankings.predictions as
select
    game_id,
    league,
    method,
    as_of,
    game_date,
    home_team,
    away_team,
    home_win_probability,
    draw_probability,
    home_margin,
    total
from results.predictions;

comment on view rankings.predictions is
'One row per game and method: the forecast as of the game''s date, or the newest for a game to come.';
comment on column rankings.predictions.game_id is
'NBA: the date and both teams in alphabetical order. Cricket: Cricinfo''s match id.';
comment on column rankings.predictions.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.predictions.method is 'The rating method.';
comment on column rankings.predictions.as_of is
'The date on whose morning this held. It uses games that ended before that date.';
comment on column rankings.predictions.game_date is 'NBA: the date in New York. Cricket: the first day.';
comment on column rankings.predictions.home_team is 'The home team; at a neutral site, the first named.';
comment on column rankings.predictions.away_team is 'The other team.';
comment on column rankings.predictions.home_win_probability is 'Chance that the home team wins, from 0 to 1.';
comment on column rankings.predictions.draw_probability is
'Chance of a draw, from 0 to 1. Zero except in Tests.';
comment on column rankings.predictions.home_margin is
'Expected home points less away points. Null in cricket.';
comment on column rankings.predictions.total is 'Expected points of both teams together. NBA power only.';

create view rankings.live_predictions as
select
    game_id,
    league,
    method,
    as_of,
    game_date,
    home_team,
    away_team,
    home_win_probability,
    draw_probability,
    home_margin,
    total,
    made_at,
    live_prediction_id
from results.live_predictions;

comment on view rankings.live_predictions is
'One row per forecast stored before its game began, and one more each time it changed. Never rewritten.';
comment on column rankings.live_predictions.game_id is
'NBA: the date and both teams in alphabetical order. Cricket: Cricinfo''s match id.';
comment on column rankings.live_predictions.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.live_predictions.method is 'The rating method.';
comment on column rankings.live_predictions.as_of is
'The date on whose morning this held. It uses games that ended before that date.';
comment on column rankings.live_predictions.game_date is 'NBA: the date in New York. Cricket: the first day.';
comment on column rankings.live_predictions.home_team is 'The home team; at a neutral site, the first named.';
comment on column rankings.live_predictions.away_team is 'The other team.';
comment on column rankings.live_predictions.home_win_probability is
'Chance that the home team wins, from 0 to 1.';
comment on column rankings.live_predictions.draw_probability is
'Chance of a draw, from 0 to 1. Zero except in Tests.';
comment on column rankings.live_predictions.home_margin is
'Expected home points less away points. Null in cricket.';
comment on column rankings.live_predictions.total is
'Expected points of both teams together. NBA power only.';
comment on column rankings.live_predictions.made_at is 'When the forecast was stored.';
comment on column rankings.live_predictions.live_prediction_id is
'Rises with each stored forecast: a game''s highest is its last word.';

create view rankings.prediction_parts as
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
    home_margin
from results.predictions
where league = 'nba' and method = 'power';

comment on view rankings.prediction_parts is
'One row per NBA game: the four parts that add up to the margin that power forecast.';
comment on column rankings.prediction_parts.game_id is
'NBA: the date and both teams in alphabetical order. Cricket: Cricinfo''s match id.';
comment on column rankings.prediction_parts.method is 'The rating method.';
comment on column rankings.prediction_parts.as_of is
'The date on whose morning this held. It uses games that ended before that date.';
comment on column rankings.prediction_parts.game_date is 'NBA: the date in New York. Cricket: the first day.';
comment on column rankings.prediction_parts.home_team is 'The home team; at a neutral site, the first named.';
comment on column rankings.prediction_parts.away_team is 'The other team.';
comment on column rankings.prediction_parts.teams_points is
'Points of home_margin from the two teams at full strength.';
comment on column rankings.prediction_parts.home_points is 'Points of home_margin from playing at home.';
comment on column rankings.prediction_parts.rest_points is 'Points of home_margin from rest and travel.';
comment on column rankings.prediction_parts.absences_points is 'Points of home_margin from who is out.';
comment on column rankings.prediction_parts.home_margin is
'Expected home points less away points. Null in cricket.';

create view rankings.player_values as
select
    v.as_of,
    v.team,
    v.player_id,
    p.player_name,
    v.minutes,
    v.value_points
from results.player_values as v
inner join facts.players as p on v.player_id = p.player_id;

comment on view rankings.player_values is
'One row per NBA player on a roster: what power makes of him as of the newest rating.';
comment on column rankings.player_values.as_of is
'The date on whose morning this held. It uses games that ended before that date.';
comment on column rankings.player_values.team is
'The NBA franchise''s present three-letter code; in cricket, the full name.';
comment on column rankings.player_values.player_id is
'This database''s id of the player, the same for every source.';
comment on column rankings.player_values.player_name is 'The player''s name.';
comment on column rankings.player_values.minutes is 'Expected minutes a game.';
comment on column rankings.player_values.value_points is
'Points a game that the team loses when the player is out.';

create view rankings.parameters as
select
    league,
    method,
    fitted_through,
    name,
    value,
    source
from results.parameters;

comment on view rankings.parameters is 'One row per fitted value.';
comment on column rankings.parameters.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.parameters.method is 'The rating method.';
comment on column rankings.parameters.fitted_through is
'The last date of the data behind the fit. It serves later dates only.';
comment on column rankings.parameters.name is 'The parameter.';
comment on column rankings.parameters.value is 'Its value, in the unit that its method documents.';
comment on column rankings.parameters.source is 'shipped with the package, or refit here.';
