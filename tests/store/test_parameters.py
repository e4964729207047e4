from datetime import date

import pandas as pd

from ranking_core.store.results.changes import read_backlog
from ranking_core.store.results.parameters import read_fits, save_fit, sync_shipped_fits
from tests.known_leagues import NBA

FIRST, SECOND = date(2022, 7, 31), date(2023, 7, 31)


def ship(database, *fits):
    """Gives the first date that this puts out of date."""
    database.execute("delete from results.changes")
    rows = [("elo", day.isoformat(), "k", k) for day, k in fits]
    sync_shipped_fits(
        database, NBA, pd.DataFrame(rows, columns=["method", "fitted_through", "name", "value"])
    )
    return read_backlog(database, NBA).first_day


def test_only_a_shipped_fit_that_changed_puts_results_out_of_date(database):
    ship(database)
    assert ship(database, (FIRST, 20.1), (SECOND, 21.0)) == date(2022, 8, 1)
    assert ship(database, (FIRST, 20.1), (SECOND, 21.0)) == date.max
    assert ship(database, (FIRST, 20.1), (SECOND, 22.0)) == date(2023, 8, 1)
    assert ship(database, (SECOND, 22.0)) == date(2022, 8, 1)
    assert read_fits(database, NBA, "elo") == {SECOND: {"k": 22.0}}


def test_a_refit_outlives_a_new_release_even_on_the_same_date(database):
    ship(database, (FIRST, 20.0))
    save_fit(database, NBA, "elo", SECOND, {"k": 30.0})
    assert ship(database, (FIRST, 20.0), (SECOND, 21.0)) == date.max
    assert read_fits(database, NBA, "elo") == {FIRST: {"k": 20.0}, SECOND: {"k": 30.0}}
