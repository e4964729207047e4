"""Every method that needs only scores, on leagues of which nothing is declared."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace as redeclare

from benchmarks.generic_accuracy import forecasts, scores
from benchmarks.simulated_league import FIRST_SEASON, LEAGUE, Game
from ranking_core.leagues.evidence import DAY, Evidence
from ranking_core.leagues.league import GameRules
from ranking_core.leagues.teams import Team
from ranking_core.methods import method_of
from ranking_core.methods.core.method import result_days
from ranking_core.methods.core.tables import rating_rows
from ranking_core.methods.core.walk import fixtures_of

every_method = pytest.mark.parametrize("name", LEAGUE.available_methods)
FOOTBALL = [season.evidence for season in Game(teams=12).seasons(2)]


def season_of(games, season=FIRST_SEASON, league=LEAGUE, is_neutral=False):
    """A game is its day of the year, home, away and home margin."""
    table = pd.DataFrame(games, columns=["day", "home", "away", "home_margin"])
    teams = tuple(league.teams_in(season)) or tuple(sorted({*table["home"], *table["away"]}))
    dates = pd.Series(np.datetime64(league.first_day(season)) + table.pop("day").to_numpy())
    table = table.assign(
        game_id=table.index.astype(str),
        league=league.name,
        game_date=dates,
        stage="regular",
        is_neutral=is_neutral,
        counts_from=dates + DAY,
        home_result=(1 + np.sign(table["home_margin"])) / 2,
        **{side: table[side].map(teams.index) for side in ("home", "away")},
    )
    return Evidence(league, season, teams, table)


def tables(name, *seasons, days=None):
    """The last season's rows, by default after each of its results."""
    method, state = method_of(seasons[0].league, name), {}
    for evidence in seasons[:-1]:
        state = method.rate(evidence, np.array([evidence.next_first_day]), method.defaults, state).state
    days = np.unique(result_days(seasons[-1])) if days is None else days
    ratings = method.rate(seasons[-1], days, method.defaults, state)
    return rating_rows(seasons[-1], days, ratings, np.ones(len(days), bool))


def forecast(name, seasons):
    method = method_of(seasons[0].league, name)
    return forecasts(method, seasons, method.defaults)


@every_method
def test_a_draw_is_half_a_win(name):
    games = [(1, "A", "B", 1), (1, "C", "D", 0), (1, "E", "F", -1)]
    rating = tables(name, season_of(games, is_neutral=True)).set_index("team")["rating"]
    assert rating["A"] == rating["F"] > rating["C"] == rating["D"] >= rating["B"] == rating["E"]
    exact = {"wins": 0.5, "colley": 0.5, "elo": 1500, "pagerank": rating["B"]}
    assert rating["C"] == exact.get(name, 0)


def test_elo_pays_the_weaker_side_for_a_draw():
    rows = tables("elo", season_of([(1, "A", "B", 3), (2, "A", "B", 0)], is_neutral=True))
    assert rows.query("team == 'B'")["rating"].diff().iloc[-1] > 0


@every_method
def test_the_scale_of_scores_changes_only_the_margins(name):
    larger = [replace(one, games=one.games.eval("home_margin = 50 * home_margin")) for one in FOOTBALL]
    small, large = (forecast(name, seasons) for seasons in (FOOTBALL, larger))
    chances = ["home_chance", "draw_chance"]
    np.testing.assert_allclose(large[chances], small[chances], atol=1e-6)
    is_scale_known = small["game_date"].dt.day_of_year > 31
    np.testing.assert_allclose(
        large["margin"][is_scale_known], 50 * small["margin"][is_scale_known], atol=1e-4
    )


@every_method
def test_draws_are_forecast_about_as_often_as_they_come_and_never_where_there_are_none(name):
    found = scores(forecast(name, FOOTBALL))
    # With no prior, `ensemble` sees mismatches everywhere in a season's first weeks.
    assert found["draws_forecast"] == pytest.approx(found["draws"], abs=0.1 if name == "ensemble" else 0.06)
    decisive = redeclare(LEAGUE, games=GameRules(draws=False))
    assert not forecast(name, [season_of([(1, "A", "B", 1)], league=decisive)])["draw_chance"].any()


@every_method
def test_home_advantage_is_learned_to_be_nothing_where_there_is_none(name):
    pairs = [("A", "B", 2), ("B", "A", -2), ("A", "B", -2), ("B", "A", 2)] * 90
    evidence, method = season_of([(day, *game) for day, game in enumerate(pairs)]), method_of(LEAGUE, name)
    days = np.array([evidence.next_first_day])
    ratings = method.rate(evidence, days, {**method.defaults, "window": len(pairs)}, {})
    home_and_away = fixtures_of(evidence.games[:2], days)
    home, draw, *_ = ratings.forecast(home_and_away)
    assert (home / (1 - draw)).mean() == pytest.approx(0.5, abs=0.02)


@every_method
@pytest.mark.parametrize(
    "games",
    [
        [(1, "A", "B", 1)],
        [(day, "A", "B", 0) for day in range(5)],
        [(day, "A", "B", 900) for day in range(30)],
        [(1, "A", "B", 3), (1, "A", "B", -1), (1, "C", "D", 2), (2, "D", "C", 2), (2, "B", "A", 0)],
    ],
    ids=["one game", "only draws", "one winner", "doubleheaders in unconnected groups"],
)
def test_the_oddest_leagues_are_ranked_forecast_and_fitted(name, games):
    seasons = [season_of(games), season_of(games, FIRST_SEASON + 1, is_neutral=True)]
    assert np.isfinite(tables(name, *seasons).select_dtypes("number")).all(axis=None)
    method = method_of(LEAGUE, name)
    found = forecasts(method, seasons, {**method.defaults, **method.fit(seasons[1:], method.defaults)})
    chances = found[["home_chance", "draw_chance"]].eval("away = 1 - home_chance - draw_chance")
    assert (chances > 0).all(axis=None)
    assert np.isfinite(found["margin"]).all()


@every_method
def test_a_table_does_not_know_which_teams_will_play_later(name):
    before = season_of([(1, "A", "B", 3), (2, "C", "D", 1), (3, "B", "C", 2)])
    opening, later = [(1, "A", "C", 1), (2, "C", "E", -2)], [(9, "B", "F", 4), (9, "G", "A", 0)]
    then, now = (season_of(games, FIRST_SEASON + 1) for games in (opening, opening + later))
    days = np.unique(result_days(then))
    pd.testing.assert_frame_equal(tables(name, before, now, days=days), tables(name, before, then), atol=1e-7)


@every_method
def test_declared_teams_come_and_go_with_the_seasons(name):
    teams = (
        "A",
        "B",
        Team(name="C", last_season=FIRST_SEASON),
        Team(name="D", first_season=FIRST_SEASON + 1),
    )
    league = redeclare(LEAGUE, declared_teams=teams)
    seasons = [season_of([(1, "A", "C", 2)], league=league), season_of([(1, "A", "B", 1)], 2002, league)]
    assert tables(name, seasons[0])["team"].tolist() == ["A", "B", "C"]
    assert tables(name, *seasons)["team"].tolist() == ["A", "B", "D"]


@every_method
def test_a_season_without_teams_ranks_nobody(name):
    empty = replace(FOOTBALL[1], teams=(), games=FOOTBALL[1].games[:0])
    assert tables(name, FOOTBALL[0], empty, days=np.array([empty.next_first_day])).empty


@every_method
def test_a_fit_is_the_same_at_any_scale(name):
    method, larger = method_of(LEAGUE, name), FOOTBALL[0].games.eval("home_margin = 8 * home_margin")
    small, large = (
        dict(method.fit([evidence], method.defaults))
        for evidence in (FOOTBALL[0], replace(FOOTBALL[0], games=larger))
    )
    assert large.pop("usual_margin", 8) == pytest.approx(8 * small.pop("usual_margin", 1))
    assert large == pytest.approx(small, rel=1e-2, abs=1e-3)


@pytest.mark.parametrize("name", ["power", "elo", "bayes_ensemble"])
def test_ratings_outlast_a_season_without_games(name):
    first, last = (
        season_of([(1, "A", "B", 9), (2, "B", "A", -7)]),
        season_of([(1, "A", "B", 0)], 2003, is_neutral=True),
    )
    idle = replace(first, season=2002, games=first.games[:0])
    assert forecast(name, [first, idle, last])["margin"].iloc[-1] > 0
