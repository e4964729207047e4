"""A league is known to `power` by its declaration alone."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from ranking_core.leagues import shipped
from ranking_core.methods.basketball.power import METHOD
from ranking_core.methods.basketball.power.circumstances import circumstances
from ranking_core.methods.basketball.power.parameters import HOME_EFFECTS, REST_EFFECTS
from ranking_core.methods.basketball.power.timeline import Timeline
from ranking_core.methods.core.walk import fixtures_of
from tests.methods.basketball.power.small_league import (
    ATL,
    NYK,
    STRENGTH,
    TEAMS,
    cost_tonight,
    declared,
    forecast,
    in_league,
    rated,
    scores_only,
    small_season,
    star,
    with_games,
    with_report,
)

SEASON = small_season()
PLAYOFFS = '[[rules]]\ngames_per_team = 30\nplayoff_teams = {}\nseries = ["H", "H", "H"]\nbyes = {}'


def terms(season):
    """Games by circumstances."""
    timeline = Timeline.of(season, np.array([0]))
    fixtures = fixtures_of(season.games, season.first_day + timeline.days)
    return pd.DataFrame(circumstances(season, timeline, fixtures), columns=[*HOME_EFFECTS | REST_EFFECTS])


def scoring(season, total):
    half = season.games["home_margin"] / 2
    return with_games(season, home_points=total / 2 + half, away_points=total / 2 - half)


@pytest.mark.parametrize("total", [90, 160, 230])
def test_scores_alone_give_sane_ratings_and_totals_at_any_level_of_scoring(tmp_path, total):
    season = in_league(scoring(scores_only(SEASON), total), declared(tmp_path, ""))
    assert forecast(rated(season, 0), 0).total == pytest.approx(160)
    assert forecast(rated(season, 6), 6).total == pytest.approx(total, abs=10)
    ratings = rated(season, 60)
    best_against_worst = forecast(ratings, 60, ATL, NYK)
    assert best_against_worst.total == pytest.approx(total, abs=2)
    assert 0.75 < best_against_worst.home_win_probability < 0.97
    assert np.std(ratings.rating[0] - STRENGTH) < 3
    assert np.isfinite([ratings.rating_sd, *ratings.details.values()]).all()


def test_a_fit_on_scores_alone_learns_the_level_of_scoring(tmp_path):
    season = in_league(scoring(scores_only(SEASON), 120), declared(tmp_path, ""))
    fitted = METHOD.fit([season], METHOD.defaults)
    assert fitted["total_points"] == pytest.approx(120)
    assert np.isfinite([*fitted.values()]).all()


@pytest.mark.parametrize("teams", [2, 5, 32])
def test_any_number_of_teams_can_play_even_twice_in_a_day(tmp_path, teams):
    names = tuple(f"Club {number}" for number in range(teams))
    home = np.arange(len(SEASON.games)) % teams
    season = with_games(scores_only(SEASON), home=home, away=(home + 1) % teams)
    season = replace(in_league(season, declared(tmp_path, "games.doubleheaders = true", names)), teams=names)
    ratings = rated(season, 60)
    assert ratings.games.sum() == 2 * len(season.games)
    assert ratings.rating.sum() == pytest.approx(0, abs=1e-9)
    assert 0.2 < forecast(ratings, 60).home_win_probability < 0.95


def test_without_arenas_or_a_fixed_length_there_is_no_travel_altitude_or_race(tmp_path):
    names = ["travel_1000_km_points", "home_altitude_km_points", "playoff_race_points", "coasting_points"]
    season = small_season(rounds=82)
    assert terms(season)[names].any().all()
    assert not terms(in_league(season, declared(tmp_path, "")))[names].any().any()


def test_travel_is_from_the_arenas_of_the_day():
    def km_to_phoenix(year):
        league, teams = shipped()["wnba"], ("DAL", "PHX", "SEA")
        season = scores_only(small_season(rounds=2, season=year + 1))
        games = season.games[3:5].assign(home=[0, 1], away=[2, 0])
        season = replace(season, season=year, teams=teams, games=games)
        return -1000 * terms(in_league(season, league))["travel_1000_km_points"][1]

    from_detroit, from_arlington = km_to_phoenix(2008), km_to_phoenix(2018)
    assert (from_detroit, from_arlington) == pytest.approx((2700, 1390), rel=0.07)


@pytest.mark.parametrize(("minutes", "is_overtime"), [(201, False), (225, True)])
def test_overtime_is_beyond_the_leagues_own_minutes(tmp_path, minutes, is_overtime):
    first_game_only = np.where(SEASON.games.index == 0, minutes, 200.0)
    season = in_league(with_games(SEASON, home_minutes=first_game_only), declared(tmp_path, ""))
    assert terms(season)["after_overtime_points"].any() == is_overtime


def test_the_race_comes_at_the_end_of_the_leagues_own_season_and_follows_its_cut(tmp_path):
    five, seven = (
        terms(in_league(SEASON, declared(tmp_path, PLAYOFFS.format(places, [1] * (8 - places)))))
        for places in (5, 7)
    )
    assert not five["playoff_race_points"][: 4 * 20].any()
    is_late = SEASON.games.index >= 4 * 24
    weaker_is_home = np.sign(SEASON.games["home"] - SEASON.games["away"])[is_late]
    assert (
        seven["playoff_race_points"][is_late] @ weaker_is_home
        > five["playoff_race_points"][is_late] @ weaker_is_home
    )


def test_a_starter_in_a_short_game_is_as_much_a_starter(tmp_path):
    lines = SEASON.player_games
    counts = lines.columns.difference(["game", "team", "player"])
    halved = replace(SEASON, player_games=lines.assign(**{name: lines[name] / 2 for name in counts}))
    short = in_league(halved, declared(tmp_path, "games.minutes = 24"))
    costs = [cost_tonight(with_report(season, 60, {star(ATL): "out"}), 60) for season in (SEASON, short)]
    assert 0.35 < costs[1] / costs[0] < 0.6


def test_an_expansion_team_opens_weak_and_in_doubt(tmp_path):
    teams = (*TEAMS, "NEW")
    league = declared(tmp_path, "", teams)
    state = rated(in_league(SEASON, league), 250).state
    opening = rated(replace(in_league(small_season(rounds=0, season=2024), league), teams=teams), -5, state)
    assert opening.rating[0, -1] - opening.rating[0, :-1].mean() == pytest.approx(-5, abs=0.2)
    assert opening.rating_sd.argmax() == len(TEAMS)


def test_the_opening_rating_can_lean_on_last_seasons_players():
    lines, empty = SEASON.player_games, small_season(rounds=0, season=2024)
    season = replace(SEASON, player_games=lines.assign(points=lines["points"] + 9 * (lines["player"] == 70)))
    states = [rated(each, 250).state for each in (SEASON, season)]
    plain, leaning = (
        np.subtract(*(rated(empty, -5, state, last_roster_share=share).rating[0] for state in states[::-1]))
        for share in (0.0, 0.8)
    )
    assert (leaning - plain).argmax() == NYK
    assert leaning[NYK] > plain[NYK] + 0.3
