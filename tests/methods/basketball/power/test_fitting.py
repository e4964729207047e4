from importlib.resources import files

import numpy as np
import pandas as pd
import pytest

from ranking_core.methods.basketball.power import METHOD
from ranking_core.methods.basketball.power.parameters import SETTINGS
from tests.methods.basketball.power.small_league import (
    ATL,
    benched,
    cost_over_weeks,
    rated,
    small_season,
    star,
    unpriced,
    with_report,
)


def test_a_fit_learns_home_advantage_and_no_setting_is_stuck_on_a_bound():
    seasons = [small_season(seed=year, home_points=0.0, season=year) for year in (2022, 2023)]
    fitted = METHOD.fit(seasons, METHOD.defaults)
    assert fitted.keys() == METHOD.defaults.keys()
    assert fitted["home_points"] < 1
    assert fitted["total_points"] == pytest.approx(220)
    assert all(0 < fitted[name] < (1 if is_share else np.inf) for name, (_, _, is_share) in SETTINGS.items())


def test_a_fit_learns_what_a_status_means():
    season = small_season()
    for number in range(0, 60, 2):
        season = with_report(season, number, {star(ATL): "questionable"})
    fitted = METHOD.fit([season], METHOD.defaults)
    assert fitted["plays_questionable_logit"] > METHOD.defaults["plays_questionable_logit"] + 0.4
    assert fitted["plays_doubtful_logit"] == pytest.approx(METHOD.defaults["plays_doubtful_logit"])


@pytest.mark.parametrize(("games_out", "direction"), [(1, -1), (25, 1)])
def test_a_fit_learns_how_long_absences_last(games_out, direction):
    season = small_season(rounds=40)
    for team in range(8):
        season = benched(season, star(team), 20, until=20 + 2 * games_out)
    fitted = METHOD.fit([season], METHOD.defaults)
    hurt = benched(small_season(), star(ATL), 58)
    learned, untuned = (cost_over_weeks(rated(hurt, 60, **each)) for each in (fitted, METHOD.defaults))
    assert direction * (learned / untuned - 1) > 0.1


def test_thin_data_moves_little_and_none_moves_nothing():
    assert METHOD.fit([small_season(rounds=0)], METHOD.defaults) == METHOD.defaults
    start = METHOD.defaults | {"total_points": 200.0}
    fitted = METHOD.fit([unpriced(small_season(rounds=2))], start)
    assert fitted == pytest.approx(start, rel=0.25, abs=0.25)


@pytest.mark.parametrize(("league", "seasons"), [("nba", range(1997, 2025)), ("wnba", range(1999, 2024))])
def test_each_season_ships_a_whole_fit(league, seasons):
    rows = pd.read_csv(files("ranking_core") / "fits" / league / "power.csv")
    fits = rows.pivot(index="fitted_through", columns="name", values="value")
    assert pd.to_datetime(fits.index).year.tolist() == list(seasons)
    assert set(fits) <= METHOD.defaults.keys()
    assert np.isfinite(fits).all(axis=None)
