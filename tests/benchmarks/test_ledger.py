"""The ledger and the slate on two real seasons."""

from datetime import date

import pytest

from benchmarks import ledger
from ranking_core.jobs.context import open_context
from ranking_core.jobs.publish.early_forecasts import forecast_early
from tests.edge import backtest, import_files
from tests.known_leagues import NBA

pytestmark = pytest.mark.drill


@pytest.fixture(scope="module")
def database(new_settings, history, shared):
    settings = new_settings(copy_of=history)
    import_files(settings, [shared / "extra/nba/opening_lines.csv.gz"])
    backtest(settings, NBA, date(2020, 12, 1), date(2022, 7, 1), ["power"])
    with open_context(settings) as context:
        forecast_early(context, NBA)
        yield context.database


def test_no_suspect_opening_line_is_bet(database):
    assert database.value("select count(*) from rankings.quotes where is_suspect") >= 52
    query = "select max(abs(closing_line_value)) from rankings.bets where market = 'spread'"
    assert database.value(query) <= 8


def test_hindsight_would_flatter_the_opening_line(database):
    honest = ledger.ledger(database).loc["opening", "spread", "later"]
    assert honest["bets"] > 500
    assert honest["won"] < ledger.hindsight(database).loc["later", "won"]


def test_tempered_chances_are_nearer_the_truth(database):
    chances = ledger.chances(database, 2022)
    assert ((chances["tempered"] - chances["won"]).abs() < (chances["chance"] - chances["won"]).abs()).all()
