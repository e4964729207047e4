-- A world small enough to check by hand, on the morning of 15 January 2024: four NBA teams and a few Tests.
-- Two of its cricket teams and two of its players have names that a browser or a spreadsheet could run.
-- At the end come three other leagues, of which one shares the NBA's codes and dates.

insert into facts.games (
    league, game_id, season, game_date, stage, status, home_team, away_team, is_neutral, home_score, away_score, source
) values
('nba', 'old', 2023, '2023-04-09', 'regular', 'final', 'IND', 'BOS', false, 120, 90, 'import'),
('nba', 'g1', 2024, '2024-01-08', 'regular', 'final', 'BOS', 'IND', false, 110, 100, 'import'),
('nba', 'g2', 2024, '2024-01-09', 'regular', 'final', 'DAL', 'MIN', false, 104, 99, 'import'),
('nba', 'g3', 2024, '2024-01-12', 'regular', 'final', 'IND', 'DAL', false, 101, 95, 'import'),
('nba', 'g4', 2024, '2024-01-13', 'regular', 'final', 'MIN', 'BOS', true, 90, 108, 'import'),
('nba', 'g5', 2024, '2024-01-15', 'regular', 'scheduled', 'DAL', 'BOS', false, null, null, 'import'),
('nba', 'off', 2024, '2024-01-16', 'regular', 'postponed', 'BOS', 'MIN', false, null, null, 'import'),
('nba', 'g6', 2024, '2024-01-17', 'regular', 'scheduled', 'MIN', 'IND', true, null, null, 'import');

-- On the two neutral floors, the line has the other team at home.
insert into facts.lines (
    league, game_id, game_date, home_team, away_team, is_closing, home_spread, home_moneyline, away_moneyline, source
) values
('nba', 'old', '2023-04-09', 'IND', 'BOS', true, 8, null, null, 'import'),
('nba', 'g1', '2024-01-08', 'BOS', 'IND', true, -12, -400, 400, 'import'),
('nba', 'g2', '2024-01-09', 'DAL', 'MIN', true, -5, null, null, 'import'),
('nba', 'g3', '2024-01-12', 'IND', 'DAL', true, 9, 300, -300, 'import'),
('nba', 'g4', '2024-01-13', 'BOS', 'MIN', true, -4, -150, 150, 'import'),
('nba', 'g5', '2024-01-15', 'DAL', 'BOS', false, 2, 120, -140, 'espn'),
('nba', 'g6', '2024-01-17', 'IND', 'MIN', false, 7, null, null, 'espn');
insert into facts.quotes (
    league, game_id, game_date, home_team, away_team, bookmaker, slot, kind, quoted_at, seen_at,
    home_spread, total, home_moneyline, away_moneyline, source
) values
('nba', 'g5', '2024-01-15', 'DAL', 'BOS', '<script>alert(1)</script>', 'opening', 'opening', null, null, -1, 230, null, null, 'espn'),
('nba', 'g5', '2024-01-15', 'DAL', 'BOS', '<script>alert(1)</script>', '1', 'current', '2024-01-14 11:00Z', '2024-01-15 09:00Z', 2, 226.5, 120, -140, 'espn'),
('nba', 'g6', '2024-01-17', 'IND', 'MIN', '=1+1', '1', 'current', '2024-01-15 09:00Z', '2024-01-15 09:00Z', 7, null, null, null, 'espn');

insert into facts.box_scores (
    league, game_id, team, points, field_goals_made, field_goals_attempted, threes_made, threes_attempted,
    free_throws_made, free_throws_attempted, offensive_rebounds, defensive_rebounds, turnovers, source
) values
('nba', 'g1', 'BOS', 110, 40, 80, 10, 30, 20, 25, 10, 36, 9, 'import'),
('nba', 'g1', 'IND', 100, 40, 100, 10, 30, 10, 25, 9, 30, 14, 'import');

insert into facts.players (league, player_id, player_name) values
('nba', 1, 'Luka Dončić'), ('nba', 2, '=1+1'), ('nba', 4, '<script>alert(1)</script>'),
('nba', 5, 'Kyrie Irving'), ('nba', 6, 'Back Today');
insert into facts.player_names (name_key, player_id) values ('doncic', 1), ('sum', 2);
insert into facts.absences (league, date, team, player_name, name_key, status, source) values
('nba', '2024-01-14', 'BOS', 'Back Today', 'back', 'out', 'espn'),
('nba', '2024-01-15', 'DAL', '=1+1', 'sum', 'questionable', 'espn'),
('nba', '2024-01-15', 'DAL', 'Luka Dončić', 'doncic', 'out', 'espn'),
('nba', '2024-01-15', 'DAL', '<script>alert(1)</script>', 'script', 'out', 'espn');
insert into results.player_ratings (
    league, as_of, player_id, team, rank, rating, offence, defence, rating_sd, minutes, value_points,
    status, play_probability, return_date, is_out_for_season
) values
('nba', '2024-01-08', 1, 'DAL', 1, 6, 6.5, -0.5, 1.2, 35, 4, null, 0.95, null, false),
('nba', '2024-01-08', 6, 'BOS', 2, 2, 0.5, 1.5, 1.4, 30, 1.5, 'absent', 0.2, '2024-01-11', false),
('nba', '2024-01-15', 1, 'DAL', 1, 6.2, 6.6, -0.4, 1.1, 34, 4.2, 'out', 0, '2024-01-24', false),
('nba', '2024-01-15', 5, 'DAL', 2, 3, 4, -1, 1.3, 36, 2.4, null, 0.95, null, false),
('nba', '2024-01-15', 6, 'BOS', 3, 2, 0.5, 1.5, 1.4, 30, 1.5, null, 0.9, null, false),
('nba', '2024-01-15', 2, 'DAL', 4, -1, -2, 1, 2, 12, 1.2, 'questionable', 0.5, null, false),
('nba', '2024-01-15', 4, 'DAL', 5, -3, -1, -2, 2.5, 6, 0.1, 'out', 0, null, true);

insert into facts.matches (
    game_id, league, game_date, end_date, first_team, second_team, result, winner, margin_runs, ground, source
) values
('1', 'test-men', '2023-02-09', '2023-02-11', 'Australia', 'India', 'innings', 'India', 132, 'Nagpur', 'import'),
('2', 'test-men', '2023-03-09', '2023-03-13', 'India', 'Australia', 'draw', null, null, 'Ahmedabad', 'import'),
('3', 'test-men', '2023-06-07', '2023-06-11', 'India', 'Australia', 'runs', 'Australia', 209, 'Oval', 'import'),
('4', 'odi-men', '2023-09-22', '2023-09-22', 'India', 'Australia', 'runs', 'India', 9, 'Mohali', 'import'),
('5', 'test-men', '2023-12-01', '2023-12-05', '<script>alert(1)</script>', '=1+1', 'draw', null, null, '<b>', 'import');
insert into facts.hosts (game_id, host, source) values
('1', 'India', 'import'), ('2', 'India', 'import'), ('3', 'England', 'import');

insert into results.ratings (league, method, as_of, team, rank, games, rating, rating_sd) values
('nba', 'power', '2023-12-01', 'DAL', 1, 0, 5, 3),
('nba', 'power', '2023-12-01', 'BOS', 2, 0, 4, 3),
('nba', 'power', '2023-12-01', 'IND', 3, 0, -3, 3),
('nba', 'power', '2023-12-01', 'MIN', 4, 0, -6.5, 3),
('nba', 'power', '2024-01-08', 'DAL', 1, 0, 5.5, 2),
('nba', 'power', '2024-01-08', 'BOS', 2, 0, 5, 2),
('nba', 'power', '2024-01-08', 'MIN', 3, 0, -2, 2),
('nba', 'power', '2024-01-08', 'IND', 4, 0, -8.5, 2),
('nba', 'elo', '2024-01-14', 'BOS', 1, 2, 1610, null),
('nba', 'elo', '2024-01-14', 'MIN', 2, 2, 1520, null),
('nba', 'elo', '2024-01-14', 'DAL', 3, 2, 1490, null),
('nba', 'elo', '2024-01-14', 'IND', 4, 2, 1380, null),
('test-men', 'power', '2023-12-06', 'Australia', 1, 3, 1.2, 0.3),
('test-men', 'power', '2023-12-06', 'India', 2, 3, 0.9, 0.3),
('test-men', 'power', '2023-12-06', '<script>alert(1)</script>', 3, 1, -1, 0.5),
('test-men', 'power', '2023-12-06', '=1+1', 4, 1, -1.1, 0.5);
insert into results.ratings (
    league, method, as_of, team, rank, games, rating, rating_sd, offence, defence, full_strength_rating, tonight_rating
) values
('nba', 'power', '2024-01-15', 'BOS', 1, 2, 7, 1.5, 4.5, 2.5, 7, 7),
('nba', 'power', '2024-01-15', 'DAL', 2, 2, 3, 1.5, 4, -1, 7.4, 2.6),
('nba', 'power', '2024-01-15', 'MIN', 3, 2, -3, 1.5, -4, 1, -3, -3),
('nba', 'power', '2024-01-15', 'IND', 4, 2, -7, 1.5, -4.5, -2.5, -7, -7);
update results.ratings set results_points = rating - 1, market_points = 1, injuries_points = 0, roster_points = 0
where league = 'nba' and method = 'power';
update results.ratings set results_points = 4.75, market_points = 1.5, injuries_points = -4.4, roster_points = 1.15
where league = 'nba' and method = 'power' and as_of = '2024-01-15' and team = 'DAL';
insert into results.publications (league, as_of, last_success) values
('nba', '2024-01-15', now()), ('test-men', '2024-01-15', now());

insert into results.predictions (
    league, method, game_id, game_date, as_of, home_team, away_team,
    home_win_probability, draw_probability, home_margin, teams_points, home_points, rest_points, absences_points
) values
('nba', 'power', 'old', '2023-04-09', '2023-04-09', 'IND', 'BOS', 0.1, 0, -14, -16, 2, 0, 0),
('nba', 'power', 'g1', '2024-01-08', '2024-01-08', 'BOS', 'IND', 0.8, 0, 11, 9, 2, 0, 0),
('nba', 'power', 'g2', '2024-01-09', '2024-01-09', 'DAL', 'MIN', 0.6, 0, 4, 2, 2, 0, 0),
('nba', 'power', 'g3', '2024-01-12', '2024-01-12', 'IND', 'DAL', 0.2, 0, -10, -12, 2, 0, 0),
('nba', 'power', 'g4', '2024-01-13', '2024-01-13', 'MIN', 'BOS', 0.35, 0, -5, -5, 0, 0, 0),
('nba', 'power', 'g5', '2024-01-15', '2024-01-15', 'DAL', 'BOS', 0.48, 0, -0.5, 0.4, 2, 1.5, -4.4),
('nba', 'power', 'g6', '2024-01-17', '2024-01-15', 'MIN', 'IND', 0.64, 0, 4, 4, 0, 0, 0),
('nba', 'elo', 'g3', '2024-01-12', '2024-01-12', 'IND', 'DAL', 0.05, 0, -15, null, null, null, null),
('test-men', 'power', '1', '2023-02-09', '2023-02-09', 'India', 'Australia', 0.5, 0.2, null, null, null, null, null);
insert into results.live_predictions (
    league, method, game_id, game_date, as_of, home_team, away_team,
    home_win_probability, draw_probability, home_margin, made_at
) values ('nba', 'power', 'g1', '2024-01-08', '2024-01-08', 'BOS', 'IND', 0.75, 0, 9, '2024-01-08 11:00Z');

insert into results.season_odds (
    league, as_of, team, season, expected_wins, wins_low, wins_high, play_in_probability, playoff_probability,
    second_round_probability, conference_finals_probability, finals_probability, title_probability,
    market_title_probability, simulated_seasons
) values
('nba', '2024-01-08', 'DAL', 2024, 57, 51, 63, 0.1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.5, 1000),
('nba', '2024-01-08', 'BOS', 2024, 55, 49, 61, 0.1, 0.9, 0.7, 0.6, 0.5, 0.4, 0.4, 1000),
('nba', '2024-01-15', 'BOS', 2024, 60.2, 55, 65, 0, 1, 0.9, 0.8, 0.7, 0.6, 0.45, 1000),
('nba', '2024-01-15', 'DAL', 2024, 52.7, 47, 58, 0.1, 0.998, 0.7, 0.6, 0.5, 0.399, 0.45, 1000),
('nba', '2024-01-15', 'MIN', 2024, 36.1, 30, 42, 0.5, 0.31, 0.1, 0.02, 0.01, 0.001, 0.1, 1000),
('nba', '2024-01-15', 'IND', 2024, 20.4, 15, 26, 0, 0, 0, 0, 0, 0, null, 1000);
update results.season_odds set market_date = as_of - 2;
insert into results.bracket values
('nba', '2024-01-15', 2024, 1, 'DAL', 'MIN', 0.3, 0.8, 0, 0),
('nba', '2024-01-15', 2024, 1, 'MIN', 'DAL', 0.3, 0.2, 0, 0);
insert into results.seed_odds (league, as_of, team, seed, season, probability, place_probability) values
('nba', '2024-01-08', 'DAL', 1, 2024, 1, 1),
('nba', '2024-01-15', 'DAL', 1, 2024, 0.7, 0.7),
('nba', '2024-01-15', 'DAL', 2, 2024, 0.298, 0.298),
('nba', '2024-01-15', 'DAL', 9, 2024, 0.002, 0.002);

insert into ingest.feeds (league, source, topic, last_success, data_through) values
('cricket', 'cricinfo', 'matches', now(), '2023-12-05'),
('nba', 'espn', 'scores', now(), '2024-01-13'),
('wnba', 'espn', 'scores', now(), '2024-01-13');
insert into ingest.rejects (source, reason, content) values
('import', 'unknown team <script>alert(1)</script>', '=1+1');

-- The WNBA, playing in winter. Some of its rows are newer than any of the NBA's. It has no market.
insert into facts.games (
    league, game_id, season, game_date, stage, status, home_team, away_team, is_neutral,
    home_score, away_score, starts_at, source
) values
('wnba', 'w1', 2024, '2024-01-09', 'regular', 'final', 'DAL', 'MIN', false, 70, 80, null, 'import'),
('wnba', 'w2', 2024, '2024-01-12', 'regular', 'final', 'IND', 'DAL', false, 85, 75, null, 'import'),
('wnba', 'w3', 2024, '2024-01-15', 'regular', 'scheduled', 'DAL', 'IND', false, null, null, '2024-01-16 00:30Z', 'espn'),
('wnba', 'w4', 2025, '2025-06-01', 'regular', 'final', 'MIN', 'IND', false, 110, 100, null, 'import');
insert into facts.box_scores (
    league, game_id, team, points, field_goals_made, field_goals_attempted, threes_made, threes_attempted,
    free_throws_made, free_throws_attempted, offensive_rebounds, defensive_rebounds, turnovers, source
) values
('wnba', 'w2', 'IND', 85, 30, 70, 5, 20, 20, 25, 10, 26, 9, 'import'),
('wnba', 'w2', 'DAL', 75, 30, 75, 5, 20, 10, 15, 9, 20, 14, 'import'),
('wnba', 'w4', 'MIN', 110, 40, 80, 10, 30, 20, 25, 10, 36, 9, 'import');
insert into facts.players (league, player_id, player_name) values ('wnba', 3, 'Satou Sabally');
insert into facts.player_names (name_key, player_id) values ('sabally', 3);
insert into facts.absences (league, date, team, player_name, name_key, status, source) values
('wnba', '2024-01-15', 'DAL', 'Satou Sabally', 'sabally', 'out', 'espn'),
('wnba', '2024-01-16', 'IND', 'Out Tomorrow', 'tomorrow', 'out', 'espn');
insert into results.player_ratings (
    league, as_of, player_id, team, rank, rating, offence, defence, rating_sd, minutes, value_points,
    status, play_probability, is_out_for_season
) values ('wnba', '2024-01-15', 3, 'DAL', 1, 4, 3, 1, 1.5, 31, 2.5, 'out', 0, true);
insert into results.season_odds (
    league, as_of, team, season, expected_wins, wins_low, wins_high, play_in_probability, playoff_probability,
    second_round_probability, conference_finals_probability, finals_probability, title_probability,
    simulated_seasons
) values
('wnba', '2024-01-09', 'DAL', 2024, 20, 15, 25, 0, 0.6, 0.3, 0.3, 0.2, 0.1, 1000),
('wnba', '2024-01-15', 'MIN', 2024, 30, 25, 35, 0, 0.95, 0.8, 0.8, 0.7, 0.65, 1000),
('wnba', '2024-01-15', 'IND', 2024, 21, 16, 26, 0, 0.75, 0.5, 0.5, 0.4, 0.3, 1000),
('wnba', '2024-01-15', 'DAL', 2024, 9, 5, 14, 0, 0.25, 0.1, 0.1, 0.1, 0.05, 1000),
('wnba', '2024-01-16', 'DAL', 2024, 8, 5, 13, 0, 0.2, 0.1, 0.1, 0.1, 0.04, 1000);
insert into results.seed_odds (league, as_of, team, seed, season, probability, place_probability) values
('wnba', '2024-01-15', 'DAL', 8, 2024, 0.25, 0.25),
('wnba', '2024-01-15', 'DAL', 9, 2024, 0.75, 0.75);

-- A cricket league of clubs, one of which has since been renamed.
insert into facts.matches (
    game_id, league, game_date, end_date, first_team, second_team, result, winner, margin_runs, ground, source
) values
('6', 'ipl', '2018-05-16', '2018-05-16', 'Mumbai Indians', 'Punjab Kings', 'runs', 'Mumbai Indians', 3, 'Mumbai', 'import'),
('7', 'ipl', '2019-03-30', '2019-03-30', 'Punjab Kings', 'Mumbai Indians', 'runs', 'Punjab Kings', 8, 'Mohali', 'import');
insert into facts.hosts (game_id, host, source) values ('7', 'Punjab Kings', 'import');

-- A user's own league, with draws.
insert into facts.games (
    league, game_id, season, game_date, stage, status, home_team, away_team, is_neutral, home_score, away_score, source
) values
('stars', 's1', 2024, '2024-01-09', 'regular', 'final', 'الأهلي', '<script>alert(1)</script>', false, 2, 0, 'import'),
('stars', 's2', 2024, '2024-01-12', 'regular', 'final', '浦和', 'الأهلي', false, 1, 1, 'import'),
('stars', 's3', 2024, '2024-01-17', 'regular', 'scheduled', '浦和', 'الأهلي', false, null, null, 'import');

insert into results.ratings (league, method, as_of, team, rank, games, rating, rating_sd) values
('wnba', 'power', '2024-01-15', 'MIN', 1, 1, 6, 2),
('wnba', 'power', '2024-01-15', 'IND', 2, 1, 2, 2),
('wnba', 'power', '2024-01-15', 'DAL', 3, 2, -8, 2),
('ipl', 'power', '2019-03-31', 'Punjab Kings', 1, 2, 0.1, 0.2),
('ipl', 'power', '2019-03-31', 'Mumbai Indians', 2, 2, -0.1, 0.2),
('stars', 'power', '2024-01-15', 'الأهلي', 1, 2, 0.8, 0.5),
('stars', 'power', '2024-01-15', '浦和', 2, 1, 0.2, 0.5),
('stars', 'power', '2024-01-15', '<script>alert(1)</script>', 3, 1, -1, 0.5);
insert into results.publications (league, as_of, last_success) values
('wnba', '2024-01-15', now()), ('ipl', '2019-12-31', now()), ('stars', '2024-01-15', now());
insert into results.predictions (
    league, method, game_id, game_date, as_of, home_team, away_team, home_win_probability, draw_probability, home_margin
) values
('wnba', 'power', 'w2', '2024-01-12', '2024-01-12', 'IND', 'DAL', 0.1, 0, -12),
('wnba', 'power', 'w3', '2024-01-15', '2024-01-15', 'DAL', 'IND', 0.3, 0, -7),
('stars', 'power', 's1', '2024-01-09', '2024-01-09', 'الأهلي', '<script>alert(1)</script>', 0.6, 0.2, 1),
('stars', 'power', 's2', '2024-01-12', '2024-01-12', '浦和', 'الأهلي', 0.4, 0.25, 0.1),
('stars', 'power', 's3', '2024-01-17', '2024-01-15', '浦和', 'الأهلي', 0.3, 0.26, -0.3);

delete from results.changes;
