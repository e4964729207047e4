from datetime import date
from functools import partial

import pandas as pd
import pytest
import scipy

from ranking_core.errors import InputError
from ranking_core.jobs.operate.setup import open_database
from ranking_core.jobs.publish.raters import raters_for
from ranking_core.leagues import chosen_methods
from ranking_core.paths import FITS
from ranking_core.store.results.parameters import save_fit
from tests.edge import at_the_edge, rate_span, refit, write_season_fits
from tests.known_leagues import LEAGUES, NBA

THROUGH = date(2023, 2, 1)
REFITS = "select distinct method, fitted_through from rankings.parameters where source = 'refit' order by 2"
FORECASTS = "select game_date, game_id, home_win_probability from rankings.predictions order by 1, 2"
SHIPPED = [name for name in NBA.methods if name != "power"]


def test_a_winning_fit_is_stored_once_and_serves_from_the_next_day(new_settings, simulated, rankings, rows):
    settings, autumn = new_settings(copy_of=simulated), date(2022, 9, 1)
    with open_database(settings) as database:
        save_fit(database, NBA, "wins", autumn, {"home_logit": -1.0})
    span = (date(2023, 1, 30), date(2023, 2, 4), ["wins"])
    rate_span(settings, NBA, *span)
    before = rows(settings, FORECASTS)

    told = rankings(settings, "refit", "--league", "nba", "--method", "wins", "--through", THROUGH).stderr
    assert "nba wins: new fit through 2023-02-01" in told
    assert "0 games since the last fit" in refit(settings, NBA, "wins", THROUGH).reason
    assert rows(settings, REFITS) == [("wins", autumn), ("wins", THROUGH)]

    rate_span(settings, NBA, *span)
    for old, new in zip(before, rows(settings, FORECASTS), strict=True):
        assert (old == new) == (old[0] <= THROUGH)


def test_a_search_that_stops_short_leaves_the_present_fit(new_settings, simulated, rows, monkeypatch):
    settings = new_settings(copy_of=simulated)
    with open_database(settings) as database:
        save_fit(database, NBA, "wins", date(2022, 9, 1), {"home_logit": -1.0})
    monkeypatch.setattr(scipy.optimize, "minimize", partial(scipy.optimize.minimize, options={"maxiter": 1}))
    assert "did not converge" in refit(settings, NBA, "wins", THROUGH).reason
    assert len(rows(settings, REFITS)) == 1


def test_nothing_is_fitted_on_an_empty_database(settings, rows, tmp_path):
    assert "no games are stored" in refit(settings, NBA, "elo").reason
    write_season_fits(settings, NBA, "elo", tmp_path)
    assert not rows(settings, REFITS)
    assert not list(tmp_path.rglob("*.csv"))


def test_a_seasons_fit_is_the_same_whether_or_not_later_seasons_are_used(simulated, rankings, tmp_path):
    rankings(simulated, "refit", "--each-season", "--to-folder", tmp_path, "--league=nba", "--method=massey")
    both = pd.read_csv(tmp_path / "nba/massey.csv")
    write_season_fits(simulated, NBA, "massey", tmp_path, through=THROUGH)
    assert both["fitted_through"].unique().tolist() == ["2022-07-31", "2023-07-31"]
    assert pd.read_csv(tmp_path / "nba/massey.csv").equals(both.query("fitted_through == '2022-07-31'"))
    [inputs] = pd.read_csv(tmp_path / "nba/inputs/massey.csv").itertuples()
    assert (inputs.season, inputs.box_scores) == (2022, inputs.games)


def test_every_shipped_fit_has_a_record_of_its_inputs():
    for path in FITS.glob("*/*.csv"):
        last_season = int(pd.read_csv(path)["fitted_through"].max()[:4])
        assert last_season in pd.read_csv(path.parent / "inputs" / path.name)["season"].tolist(), path


def test_each_method_ships_a_fit_per_season_of_parameters_that_it_has(settings):
    for rater in at_the_edge(raters_for)(settings, NBA, SHIPPED):
        assert list(rater.fits) == [NBA.last_day(season) for season in range(1997, 2025)]
        assert all(fit.keys() <= rater.method.defaults.keys() for fit in rater.fits.values())


def test_a_method_is_fitted_in_each_league_that_has_it():
    test, odi = LEAGUES["test-men"], LEAGUES["odi-men"]
    assert chosen_methods([NBA, test], ["ELO", "icc", "elo"]) == [(NBA, "elo"), (test, "elo"), (test, "icc")]
    assert chosen_methods([NBA, test], ["massey"]) == [(NBA, "massey")]
    assert chosen_methods([test, odi], ["massey"]) == [(test, "massey"), (odi, "massey")]
    with pytest.raises(InputError, match="no method 'icc'"):
        chosen_methods([NBA], ["icc"])


def test_bad_requests_are_refused(settings, tmp_path):
    with pytest.raises(InputError, match="not over yet"):
        refit(settings.replace(mirror=None), NBA, "elo", date(2999, 1, 1))
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Cannot write"):
        write_season_fits(settings, NBA, "elo", tmp_path / "file")
