-- A world small enough to check by hand, on the morning of 15 January 2024: four NBA teams and a few Tests.
-- Two of its cricket teams and two of its players have names that a browser or a spreadsheet could run.

insert into facts.nba_games (
    game_id, season, game_date, stage, status, home_team, away_team, is_neutral, home_score, away_score, source
) values
('old', 2023, '2023-04-09', 'regular', 'final', 'DET', 'BOS', false, 120, 90, 'import'),
('g1', 2024, '2024-01-08', 'regular', 'final', 'BOS', 'DET', false, 110, 100, 'import'),
('g2', 2024, '2024-01-09', 'regular', 'final', 'DEN', 'MIA', false, 104, 99, 'import'),
('g3', 2024, '2024-01-12', 'regular', 'final', 'DET', 'DEN', false, 101, 95, 'import'),
('g4', 2024, '2024-01-13', 'regular', 'final', 'MIA', 'BOS', true, 90, 108, 'import'),
('g5', 2024, '2024-01-15', 'regular', 'scheduled', 'DEN', 'BOS', false, null, null, 'import'),
('off', 2024, '2024-01-16', 'regular', 'postponed', 'BOS', 'MIA', false, null, null, 'import'),
('g6', 2024, '2024-01-17', 'regular', 'scheduled', 'MIA', 'DET', true, null, null, 'import');

-- On the two neutral floors, the line has the other team at home.
insert into facts.lines (
    game_id, game_date, home_team, away_team, is_closing, home_spread, home_moneyline, away_moneyline, source
) values
('old', '2023-04-09', 'DET', 'BOS', true, 8, null, null, 'import'),
('g1', '2024-01-08', 'BOS', 'DET', true, -12, -400, 400, 'import'),
('g2', '2024-01-09', 'DEN', 'MIA', true, -5, null, null, 'import'),
('g3', '2024-01-12', 'DET', 'DEN', true, 9, 300, -300, 'import'),
('g4', '2024-01-13', 'BOS', 'MIA', true, -4, -150, 150, 'import'),
('g5', '2024-01-15', 'DEN', 'BOS', false, 2, 120, -140, 'espn'),
('g6', '2024-01-17', 'DET', 'MIA', false, 7, null, null, 'espn');

insert into facts.box_scores (
    game_id, team, points, field_goals_made, field_goals_attempted, threes_made, threes_attempted,
    free_throws_made, free_throws_attempted, offensive_rebounds, defensive_rebounds, turnovers, source
) values
('g1', 'BOS', 110, 40, 80, 10, 30, 20, 25, 10, 36, 9, 'import'),
('g1', 'DET', 100, 40, 100, 10, 30, 10, 25, 9, 30, 14, 'import');

insert into facts.players (player_id, player_name) values (1, 'Nikola Jokić'), (2, '=1+1');
insert into facts.player_names (name_key, player_id) values ('jokic', 1), ('sum', 2);
insert into facts.absences (date, team, player_name, name_key, status, source) values
('2024-01-14', 'BOS', 'Back Today', 'back', 'out', 'espn'),
('2024-01-15', 'DEN', '=1+1', 'sum', 'questionable', 'espn'),
('2024-01-15', 'DEN', 'Nikola Jokić', 'jokic', 'out', 'espn'),
('2024-01-15', 'DEN', '<script>alert(1)</script>', 'script', 'out', 'espn');
insert into results.player_values (player_id, as_of, team, minutes, value_points) values
(1, '2024-01-15', 'DEN', 34, 4.2),
(2, '2024-01-15', 'DEN', 12, 0.3);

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
('nba', 'power', '2023-12-01', 'DEN', 1, 0, 5, 3),
('nba', 'power', '2023-12-01', 'BOS', 2, 0, 4, 3),
('nba', 'power', '2023-12-01', 'DET', 3, 0, -3, 3),
('nba', 'power', '2023-12-01', 'MIA', 4, 0, -6.5, 3),
('nba', 'power', '2024-01-08', 'DEN', 1, 0, 5.5, 2),
('nba', 'power', '2024-01-08', 'BOS', 2, 0, 5, 2),
('nba', 'power', '2024-01-08', 'MIA', 3, 0, -2, 2),
('nba', 'power', '2024-01-08', 'DET', 4, 0, -8.5, 2),
('nba', 'elo', '2024-01-14', 'BOS', 1, 2, 1610, null),
('nba', 'elo', '2024-01-14', 'MIA', 2, 2, 1520, null),
('nba', 'elo', '2024-01-14', 'DEN', 3, 2, 1490, null),
('nba', 'elo', '2024-01-14', 'DET', 4, 2, 1380, null),
('test-men', 'power', '2023-12-06', 'Australia', 1, 3, 1.2, 0.3),
('test-men', 'power', '2023-12-06', 'India', 2, 3, 0.9, 0.3),
('test-men', 'power', '2023-12-06', '<script>alert(1)</script>', 3, 1, -1, 0.5),
('test-men', 'power', '2023-12-06', '=1+1', 4, 1, -1.1, 0.5);
insert into results.ratings (
    league, method, as_of, team, rank, games, rating, rating_sd, offence, defence, full_strength_rating
) values
('nba', 'power', '2024-01-15', 'BOS', 1, 2, 7, 1.5, 4.5, 2.5, 7),
('nba', 'power', '2024-01-15', 'DEN', 2, 2, 3, 1.5, 4, -1, 7.4),
('nba', 'power', '2024-01-15', 'MIA', 3, 2, -3, 1.5, -4, 1, -3),
('nba', 'power', '2024-01-15', 'DET', 4, 2, -7, 1.5, -4.5, -2.5, -7);
insert into results.publications (league, as_of, last_success) values
('nba', '2024-01-15', now()), ('test-men', '2024-01-15', now());

insert into results.predictions (
    league, method, game_id, game_date, as_of, home_team, away_team,
    home_win_probability, draw_probability, home_margin, teams_points, home_points, rest_points, absences_points
) values
('nba', 'power', 'old', '2023-04-09', '2023-04-09', 'DET', 'BOS', 0.1, 0, -14, -16, 2, 0, 0),
('nba', 'power', 'g1', '2024-01-08', '2024-01-08', 'BOS', 'DET', 0.8, 0, 11, 9, 2, 0, 0),
('nba', 'power', 'g2', '2024-01-09', '2024-01-09', 'DEN', 'MIA', 0.6, 0, 4, 2, 2, 0, 0),
('nba', 'power', 'g3', '2024-01-12', '2024-01-12', 'DET', 'DEN', 0.2, 0, -10, -12, 2, 0, 0),
('nba', 'power', 'g4', '2024-01-13', '2024-01-13', 'MIA', 'BOS', 0.35, 0, -5, -5, 0, 0, 0),
('nba', 'power', 'g5', '2024-01-15', '2024-01-15', 'DEN', 'BOS', 0.48, 0, -0.5, 0.4, 2, 1.5, -4.4),
('nba', 'power', 'g6', '2024-01-17', '2024-01-15', 'MIA', 'DET', 0.64, 0, 4, 4, 0, 0, 0),
('nba', 'elo', 'g3', '2024-01-12', '2024-01-12', 'DET', 'DEN', 0.05, 0, -15, null, null, null, null),
('test-men', 'power', '1', '2023-02-09', '2023-02-09', 'India', 'Australia', 0.5, 0.2, null, null, null, null, null);
insert into results.live_predictions (
    league, method, game_id, game_date, as_of, home_team, away_team,
    home_win_probability, draw_probability, home_margin, made_at
) values ('nba', 'power', 'g1', '2024-01-08', '2024-01-08', 'BOS', 'DET', 0.75, 0, 9, '2024-01-08 11:00Z');

insert into results.season_odds (
    as_of, team, season, expected_wins, wins_low, wins_high, play_in_probability, playoff_probability,
    second_round_probability, conference_finals_probability, finals_probability, title_probability,
    market_title_probability, simulated_seasons
) values
('2024-01-08', 'DEN', 2024, 57, 51, 63, 0.1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.5, 1000),
('2024-01-08', 'BOS', 2024, 55, 49, 61, 0.1, 0.9, 0.7, 0.6, 0.5, 0.4, 0.4, 1000),
('2024-01-15', 'BOS', 2024, 60.2, 55, 65, 0, 1, 0.9, 0.8, 0.7, 0.6, 0.45, 1000),
('2024-01-15', 'DEN', 2024, 52.7, 47, 58, 0.1, 0.998, 0.7, 0.6, 0.5, 0.399, 0.45, 1000),
('2024-01-15', 'MIA', 2024, 36.1, 30, 42, 0.5, 0.31, 0.1, 0.02, 0.01, 0.001, 0.1, 1000),
('2024-01-15', 'DET', 2024, 20.4, 15, 26, 0, 0, 0, 0, 0, 0, null, 1000);
insert into results.seed_odds (as_of, team, seed, season, probability, place_probability) values
('2024-01-08', 'DEN', 1, 2024, 1, 1),
('2024-01-15', 'DEN', 1, 2024, 0.7, 0.7),
('2024-01-15', 'DEN', 2, 2024, 0.298, 0.298),
('2024-01-15', 'DEN', 9, 2024, 0.002, 0.002);

insert into ingest.feeds (source, topic, last_success, data_through) values
('cricinfo', 'matches', now(), '2023-12-05');
insert into ingest.rejects (source, reason, content) values
('import', 'unknown team <script>alert(1)</script>', '=1+1');
