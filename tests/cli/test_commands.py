"""The real command, as docs/commands.md shows it."""

import csv
import json
import re
import shlex
from datetime import date

import pytest

from ranking_core.cli.arguments import OutputFormat
from ranking_core.cli.output import print_rows
from tests.edge import rate_leagues
from tests.known_leagues import LEAGUES, NBA

DAY = date(2023, 1, 15)


@pytest.fixture(scope="module")
def rated(new_settings, simulated):
    settings = new_settings(copy_of=simulated)
    rate_leagues(settings, [NBA, LEAGUES["odi-men"]], date(2022, 12, 1), DAY)
    return settings


def test_the_examples_in_the_manual(rankings, rated, pytestconfig):
    page = (pytestconfig.rootpath / "docs/commands.md").read_text()
    examples = [
        line for block in re.findall(r"```sh\n(.*?)```", page, re.DOTALL) for line in block.splitlines()
    ]
    assert examples
    for example in examples:
        result = rankings(rated, *shlex.split(example, comments=True)[1:])
        assert result.stdout or result.stderr, example


def test_the_manual_lists_every_command(rankings, settings, pytestconfig):
    commands = set(re.findall(r"^│ ([a-z][a-z-]+) ", rankings(settings, "--help").stdout, re.MULTILINE))
    page = (pytestconfig.rootpath / "docs/commands.md").read_text()
    assert {"up", "run", "show"} < commands <= set(re.findall(r"`([a-z-]+)", page))


def test_show_gives_the_published_table_in_each_format(rankings, rated, rows):
    teams = [team for (team,) in rows(rated, "select team from rankings.latest where league = 'nba'")]
    assert [row["team"] for row in json.loads(rankings(rated, "show", "--format=json").stdout)] == teams
    as_csv = csv.DictReader(rankings(rated, "show", "NBA", "--format=CSV").stdout.splitlines())
    assert [row["team"] for row in as_csv] == teams
    assert re.findall(r"^ *\d+ +([A-Z]{3}) ", rankings(rated, "show").stdout, re.MULTILINE) == teams


def test_predict_agrees_with_the_published_forecast(rankings, rated, rows):
    [(home, away, probability), *_] = rows(
        rated,
        """
        select home_team, away_team, home_win_probability from rankings.predictions
        where game_date = %(day)s and method = 'power' and league = 'nba'
        """,
        day=DAY,
    )
    [forecast] = json.loads(rankings(rated, "predict", home, away, f"--as-of={DAY}", "--format=json").stdout)
    assert forecast["home_win_probability"] == pytest.approx(probability)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("show nfl", 1, "no league 'nfl'"),
        ("show --method icc", 1, "nba has no method 'icc'"),
        ("show test-women", 1, "run `rankings rate`"),
        ("show --as-of 15/01/2023", 2, "not a date"),
        ("predict BOS Celtics", 1, "cannot play itself"),
        ("rate --from 2023-02-01 --to 2023-01-01", 1, "runs backwards"),
    ],
)
def test_a_mistake_is_named(rankings, rated, arguments, status, message):
    assert message in rankings(rated, *arguments.split(), status=status).stderr


def test_status_has_an_exit_code(rankings, new_settings, settings, rated):
    assert "Nothing has been published" in rankings(settings, "status", status=1).stdout
    assert "nba has no result after 2023-06" in rankings(rated, "status", status=1).stdout
    then = new_settings(copy_of=rated, today=DAY, league_entries=("nba",))
    rankings(then, "rate")
    assert "All is well" in rankings(then, "status").stdout


def test_check_sources_has_an_exit_code(rankings, settings, mirror):
    on = settings.replace(sources=("espn", "cricinfo"))
    assert rankings(on, "check-sources", status=1).stdout.count("FAILED") == 2
    found = rankings(on.replace(mirror=mirror.url), "check-sources", f"--as-of={mirror.today}").stdout
    assert found.count(" ok ") == 2


def test_scraped_text_stays_text(capsys):
    rows = [{"team": "=1+1", "player": "[red]\x1b]0;x\x07"}]
    print_rows(rows, OutputFormat.CSV)
    assert "'=1+1" in capsys.readouterr().out
    print_rows(rows, OutputFormat.TABLE)
    assert "[red]?]0;x?" in capsys.readouterr().out


def test_a_query_as_csv_keeps_numbers_and_disarms_formulas(rankings, settings):
    query = "select -1.5 as a, '=1+1' as b, '-1+1' as c, null as d, E'x,\\ny' as e"
    assert rankings(settings, "sql", "--csv", query).stdout == "a,b,c,d,e\n-1.5,'=1+1,'-1+1,,\"x,\ny\"\n"
    assert "permission denied" in rankings(settings, "sql", "--csv", "table facts.lines", status=1).stderr
