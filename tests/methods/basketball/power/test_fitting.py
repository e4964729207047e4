from importlib.resources import files

import numpy as np
import pandas as pd
import pytest

from ranking_core.methods.basketball.power import METHOD
from ranking_core.methods.basketball.power.parameters import SETTINGS
from tests.methods.basketball.power.small_league import ATL, small_season, star, unpriced, with_report


def test_a_fit_learns_home_advantage_and_keeps_its_settings_in_range():
    seasons = [small_season(seed=year, home_points=0.0, season=year) for year in (2022, 2023)]
    fitted = METHOD.fit(seasons, METHOD.defaults)
    assert fitted.keys() == METHOD.defaults.keys()
    assert fitted["home_points"] < 1
    assert fitted["total_points"] == pytest.approx(220)
    assert all(lowest <= fitted[name] <= highest for name, (_, lowest, highest) in SETTINGS.items())


def test_a_fit_learns_what_a_status_means():
    season = small_season()
    for number in range(0, 60, 2):
        season = with_report(season, number, {star(ATL): "questionable"})
    fitted = METHOD.fit([season], METHOD.defaults)
    assert fitted["plays_questionable_share"] > 0.65
    assert fitted["plays_doubtful_share"] == pytest.approx(METHOD.defaults["plays_doubtful_share"])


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
