import json
import re
from datetime import date
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ranking_core.cli.main import app
from ranking_core.errors import InputError
from ranking_core.jobs.evaluate.backtest import Span
from ranking_core.store.database import Database
from tests.edge import backtest
from tests.known_leagues import LEAGUES, NBA

SPAN = Span(date(2022, 3, 1), date(2022, 12, 1))
ONE_NIGHTS_FORECASTS = """
    insert into facts.outside_forecasts
    select game_id, game_date, home_team, away_team, 'fivethirtyeight', 0.6, 'import', league
    from facts.games where game_date = '2022-11-15'
"""


@pytest.fixture(scope="module")
def world(new_settings, simulated):
    settings = new_settings(copy_of=simulated)
    with Database(settings.database_url) as database:
        database.execute(ONE_NIGHTS_FORECASTS)
    return settings


def test_it_agrees_with_the_scorecard(world, rankings, rows):
    options = ("--from=2022-08-01", "--method=Elo", "--method=market", "--against=power", "--format=json")
    ours = sorted(json.loads(rankings(world, "backtest", *options).stdout), key=lambda row: row["method"])
    columns = ["method", "games", "accuracy", "brier", "log_loss", "margin_rmse", "log_loss_difference"]
    columns += ["log_loss_difference_low", "log_loss_difference_high"]
    published = rows(
        world,
        f"""
        select {", ".join(columns)} from rankings.scorecard
        where season = 2023 and method in ('elo', 'market', 'power') order by method
        """,
    )
    assert [pytest.approx(tuple(row[name] for name in columns), abs=2e-5) for row in ours] == published
    assert ours[0]["log_loss"] > ours[1]["log_loss"]


def test_a_forecaster_with_few_games_is_left_out_unless_named_and_then_all_use_its_games(world, rows):
    week = (date(2022, 11, 12), date(2022, 11, 18))
    assert set(backtest(world, NBA, *week).table["method"]) == {*NBA.methods, "market"}
    named = backtest(world, NBA, *week, methods=["wins", "fivethirtyeight"])
    assert named.span == (date(2022, 11, 15),) * 2
    assert {(games,) for games in named.table["games"]} == set(
        rows(world, "select count(*) from facts.outside_forecasts")
    )


def test_the_commands_on_the_page_run(world, new_settings, monkeypatch, tmp_path):
    page = (Path(__file__).parents[2] / "docs/scorecard.md").read_text(encoding="utf-8")
    runner = CliRunner(env=new_settings(copy_of=world).as_environment())
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^rankings (.*)", page, re.M)
    table, csv, *refits = (runner.invoke(app, line, catch_exceptions=False) for line in commands)
    assert [result.exit_code for result in refits] == [0, 0]
    assert "Each less power, with a paired 95% interval" in table.stdout
    assert len(csv.stdout.splitlines()) == 4
    assert (tmp_path / "my-fits/nba/elo.csv").exists()


@pytest.mark.parametrize(
    ("league", "request_", "message"),
    [
        ("nba", {"methods": ["masey"]}, "no method or forecaster 'masey'.*market, fivethirtyeight"),
        ("odi-men", {"against": "market"}, "no method or forecaster 'market'"),
        ("nba", {"first": SPAN.last, "last": SPAN.first}, "runs backwards"),
        ("nba", {"last": date(2001, 1, 1)}, "No finished nba game"),
        (
            "nba",
            {"last": SPAN.first, "methods": ["market", "fivethirtyeight"]},
            "forecast by all of: market, fivethirtyeight",
        ),
    ],
)
def test_bad_requests_are_refused(world, league, request_, message):
    with pytest.raises(InputError, match=message):
        backtest(world, LEAGUES[league], **request_)


def test_bayes_ensemble_on_fivethirtyeights_games(new_settings, history):
    methods = ["bayes_ensemble", "fivethirtyeight"]
    result = backtest(new_settings(copy_of=history), NBA, date(2015, 10, 1), date(2022, 7, 1), methods)
    table = result.table.set_index("method")
    assert table["games"].tolist() == [8886, 8886]
    assert table["log_loss"]["fivethirtyeight"] == pytest.approx(0.6191, abs=1e-4)
    assert table["log_loss"]["bayes_ensemble"] <= 0.624
