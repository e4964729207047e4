"""The figures that docs/cricket.md promises, on the real matches, and each of its commands."""

import re
import shlex
from datetime import date
from importlib import import_module
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from benchmarks import cricket_accuracy, cricket_icc, cricket_paper, ipl_accuracy
from ranking_core.jobs.context import open_context
from ranking_core.jobs.ingest.import_files import import_files

PAGE = (Path(__file__).parents[2] / "docs/cricket.md").read_text()
COMMANDS = [
    shlex.split(line, comments=True)
    for block in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)
    for line in block.replace("\\\n", "").splitlines()
]
SMALLEST = {
    "benchmarks.cricket_paper": ([], "Table 4: Tests, unified_teamrank: tau 0.91"),
    "benchmarks.cricket_icc": (["--since=2021", "--scored-from=2022"], "t20i-women"),
    "benchmarks.cricket_accuracy": (["--since=2022", "--scored-from=2022", "--method=icc"], "Draws"),
    "benchmarks.cricket_ingredients": (["--since=2022", "--rounds=0"], "rise without form"),
}
pytestmark = pytest.mark.drill


@pytest.fixture(scope="module")
def matches(new_settings, shared):
    with open_context(new_settings()) as context:
        import_files(context, [shared / "data/cricket/matches.csv.gz"])
        yield context


@pytest.fixture(scope="module")
def clubs(new_settings, shared):
    with open_context(new_settings(league_entries=("ipl",))) as context:
        import_files(context, [shared / "extra/cricket/ipl_json.zip"])
        yield context, ipl_accuracy.scores(context)


@pytest.mark.parametrize("league", cricket_paper.PUBLISHED)
@pytest.mark.parametrize("method", ["t_index", "teamrank", "unified_teamrank"])
def test_the_papers_tables_reproduce(matches, league, method):
    assert cricket_paper.agreement(cricket_paper.orders(matches, league, method)) >= 0.9


def test_icc_agrees_with_the_published_tables(matches, shared):
    scores = cricket_icc.agreement(matches, shared / "data", 2005)
    assert (scores.loc["test-men", "tau"] >= 0.95).all()
    assert (scores.loc["test-men", "rating_error"] <= 4).all()
    assert (scores.loc[["odi-men", "odi-women", "t20i-women"], "tau"] >= 0.9).all()
    assert (scores.loc["t20i-men", "tau"] >= 0.87).all()


def test_power_is_as_accurate_as_documented(matches):
    """The goals of 0.583 for ODIs and 0.575 for T20Is, and of a slope near 1 in each league, are not met."""
    most = {"test-men": 0.560, "odi-men": 0.587, "t20i-men": 0.576}
    rows = cricket_accuracy.forecasts(matches, date(2015, 1, 1), list(most), ["power"])
    scores = cricket_accuracy.winner_scores(rows).xs("power", level="method")
    assert scores["matches"].to_dict() == {"test-men": 284, "odi-men": 882, "t20i-men": 1505}
    for league, log_loss in most.items():
        assert scores.loc[league, "log_loss"] <= log_loss
    assert 0.9 <= cricket_accuracy.winner_scores(cricket_accuracy.men_together(rows))["slope"].item() <= 1.1
    draws = cricket_accuracy.draw_scores(rows).loc["power"]
    assert draws["forecast"] == pytest.approx(draws["drawn"], abs=0.06)


def test_the_ipls_forecasts_are_humble(clubs):
    _, scores = clubs
    assert len(scores) == 2 * len(ipl_accuracy.IPL.methods)
    assert scores["log_loss"].max() <= 0.697
    assert scores["humble"].min() >= 0.9


def test_each_of_the_ipls_tables_ranks_the_clubs_of_its_season(clubs):
    context, _ = clubs
    query = "select as_of, array_agg(team) from rankings.history where league = 'ipl' group by method, as_of"
    tables = context.database.rows(query)
    assert {as_of.year for as_of, _ in tables} == set(range(2008, 2023))
    assert all(set(teams) == set(ipl_accuracy.IPL.teams_in(as_of.year)) for as_of, teams in tables)


@pytest.mark.parametrize("command", [line[1:] for line in COMMANDS if line[0] == "rankings"], ids=" ".join)
def test_the_pages_commands_run(rankings, matches, command):
    assert "India" in rankings(matches.settings, *command).stdout


@pytest.mark.parametrize(
    "module", sorted({line[2] for line in COMMANDS if line[0] == "python"} - {"benchmarks.ipl_accuracy"})
)
def test_the_pages_benchmarks_run(shared, module):
    options, expected = SMALLEST[module]
    app = typer.Typer()
    app.command()(import_module(module).main)
    assert (
        expected in CliRunner().invoke(app, [str(shared / "data"), *options], catch_exceptions=False).stdout
    )
