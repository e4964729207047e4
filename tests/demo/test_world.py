from collections import Counter
from datetime import date, timedelta
from typing import get_args

import numpy as np
import pytest

from ranking_core.demo import World
from ranking_core.demo.basketball.box_scores import STATS
from ranking_core.demo.basketball.schedule import CODES
from ranking_core.demo.cricket_year import CIRCUITS
from ranking_core.leagues import shipped
from ranking_core.leagues.records import CricketResult

WORLD = World()
SEASONS = pytest.mark.parametrize("season", [2025, 2028, 2300])


def games_of(season, stage):
    return [game for game in WORLD.basketball_season(season).games if game.stage == stage]


def test_a_seed_gives_one_world_in_whatever_order_it_is_made():
    other = World()
    other.basketball_season(2026)
    assert other.basketball_season(2025).games == WORLD.basketball_season(2025).games
    assert other.cricket_year("odi-men", 2025) == WORLD.cricket_year("odi-men", 2025)
    assert World(seed=2).basketball_season(2025).games != WORLD.basketball_season(2025).games


@SEASONS
def test_each_team_plays_the_leagues_pattern_of_82_games(season):
    games = games_of(season, "regular")
    groups = {code: (team.conference, team.division) for code, team in shipped()["nba"].teams.items()}
    meetings = Counter(frozenset((game.home_team, game.away_team)) for game in games)
    assert Counter(game.home_team for game in games) == dict.fromkeys(CODES, 41)
    for team, (conference, division) in groups.items():
        pattern = Counter(
            (theirs[0] == conference, theirs[1] == division, meetings[frozenset((team, opponent))])
            for opponent, theirs in groups.items()
            if opponent != team
        )
        assert pattern == {
            (True, True, 4): 4,
            (True, False, 4): 6,
            (True, False, 3): 4,
            (False, False, 2): 15,
        }


@SEASONS
def test_teams_play_some_back_to_backs_but_never_three_nights_running(season):
    games, night = WORLD.basketball_season(season).games, timedelta(days=1)
    played = {(game.day, team) for game in games for team in (game.home_team, game.away_team)}
    second_nights = {(day, team) for day, team in played if (day - night, team) in played}
    assert len(played) == 2 * len(games)
    assert 9 < len(second_nights) / 30 < 18
    assert not any((day - night, team) in second_nights for day, team in second_nights)


@SEASONS
def test_the_postseason_is_six_play_in_games_and_fifteen_series(season):
    wins = Counter(
        (game.home_team, game.away_team)[:: 1 if game.home_score > game.away_score else -1]
        for game in games_of(season, "playoff")
    )
    assert len(games_of(season, "play_in")) == 6
    assert list(wins.values()).count(4) == 15
    assert max(wins.values()) == 4


@SEASONS
def test_box_scores_add_up(season):
    made = WORLD.basketball_season(season)
    teams = dict(zip(STATS, made.box_scores.teams.T, strict=True))
    players = dict(zip(STATS, made.box_scores.players.T, strict=True))
    assert teams["PTS"].T.tolist() == [[game.home_score, game.away_score] for game in made.games]
    assert (players["PTS"] == 2 * players["FGM"] + players["FG3M"] + players["FTM"]).all()
    assert (players["PLUS_MINUS"].sum(axis=0) == 5 * teams["PLUS_MINUS"]).all()
    assert (teams["MIN"] == [240 + 25 * game.overtimes for game in made.games]).all()
    assert (teams["AST"] <= teams["FGM"]).all()
    assert not made.box_scores.players[(players["MIN"] == 0).T].any()


def test_strength_lasts_between_seasons_and_shows_in_results():
    years = np.array([list(WORLD.strengths("nba", date(year, 1, 15)).values()) for year in range(2022, 2026)])
    games = games_of(2025, "regular")
    strengths = [WORLD.strengths("nba", game.day) for game in games]
    edges = [
        truth[game.home_team] - truth[game.away_team] for game, truth in zip(games, strengths, strict=True)
    ]
    slope, home_advantage = np.polyfit(edges, [game.home_score - game.away_score for game in games], 1)
    assert 0.4 < np.corrcoef(years[:-1].ravel(), years[1:].ravel())[0, 1] < 0.9
    assert slope == pytest.approx(1, abs=0.15)
    assert home_advantage == pytest.approx(2.5, abs=1)


def test_losing_its_best_player_costs_a_team_points():
    rosters = WORLD.basketball_season(2025).rosters
    assert (rosters.strength - rosters.full_strength)[rosters.is_out[..., 0]].mean() < -2
    assert len({player.name for team in rosters.players for player in team}) == 390


def test_title_odds_write_off_teams_that_are_out():
    season = WORLD.basketball_season(2025)
    last = season.games[-1]
    assert max(season.title_odds(season.opening_night).values()) < 999_999
    alive = {team for team, odds in season.title_odds(date(2025, 7, 20)).items() if odds < 999_999}
    assert alive == {last.home_team, last.away_team}


def test_cricket_has_every_kind_of_result_and_favours_the_strong():
    matches = [m for league in CIRCUITS for year in (2023, 2024) for m in WORLD.cricket_year(league, year)]
    favourite_won = [
        match.winner == max(match.first_team, match.second_team, key=truth.get)
        for match in matches[::3]
        if match.winner and (truth := WORLD.strengths(match.league, match.game_date))
    ]
    assert {match.result for match in matches} == set(get_args(CricketResult)) - {"removed"}
    assert len({match.game_id for match in matches}) == len(matches)
    assert 0.58 < np.mean(favourite_won) < 0.8
    assert WORLD.cricket_year("t20i-men", 2004) == []
