"""What `show` and `players` say about small_world.sql."""

import csv
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from ranking_core.cli.main import app
from ranking_core.errors import RankingsError
from ranking_core.store.database import Database

pytest_plugins = ["tests.small_world"]


@pytest.fixture(scope="module")
def run(small_world):
    def output(command, settings=small_world):
        result = CliRunner().invoke(app, command, env=settings.as_environment(), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return output


def lines(output):
    return [" ".join(line.split()) for line in output.splitlines() if line.strip("- ")]


def column(output, name):
    return [row[name] for row in json.loads(output)]


def test_show_has_records_weeks_tonight_and_the_absences_that_matter(run):
    assert lines(run("show")) == [
        "NBA: power as of 2024-01-15",
        "rank team team_name record week rating rating_sd tonight offence defence rank_change",
        "1 BOS Boston Celtics 2-0 WW 7.00 1.50 7.00 +4.50 +2.50 1",
        "2 DAL Dallas Mavericks 1-1 WL 3.00 1.50 2.60 +4.00 -1.00 -1",
        "3 MIN Minnesota Timberwolves 0-2 LL -3.00 1.50 -3.00 -4.00 +1.00 0",
        "4 IND Indiana Pacers 1-1 LW -7.00 1.50 -7.00 -4.50 -2.50 0",
        "Who is out",
        "DAL Luka Dončić (back 24 Jan), =1+1 (questionable)",
    ]
    assert max(map(len, run("show").splitlines())) <= 120
    assert lines(run("show wnba"))[-1] == "DAL Satou Sabally (season)"


def test_shows_new_columns_follow_the_old(run):
    header, _, dallas, *_ = csv.reader(run("show --format csv").splitlines())
    assert header[:14] == [
        *("league", "rank", "team", "team_name", "rating", "rating_sd", "rank_change", "method", "as_of"),
        *("games", "offence", "defence", "full_strength_rating", "is_simulated"),
    ]
    assert list(zip(header, dallas, strict=True))[14:] == [
        *(("tonight_rating", "2.6"), ("wins", "1"), ("losses", "1"), ("draws", "0"), ("week", "WL")),
        ("week_results", "W 104-99 vs MIN, L 95-101 at IND"),
        ("out", "Luka Dončić (back 24 Jan), =1+1 (questionable)"),
    ]


def test_show_knows_nothing_after_the_date_of_its_table(run):
    output = run("show --as-of 2024-01-14 --format json")
    assert column(output, "wins") == [0] * 4
    assert column(output, "week") == [None] * 4
    assert column(output, "out") == [None, "Back Today (back 11 Jan)", None, None]


def test_other_sports_have_records_and_weeks_with_draws(run):
    assert lines(run("show test-men"))[1:5:3] == [
        "rank team record week rating rating_sd games",
        "3 <script>alert(1)</script> 0-0-1 D -1.00 0.50 1",
    ]
    assert lines(run("show stars"))[2].startswith("1 الأهلي 1-0-1 WD")
    assert column(run("show ipl --format json"), "week_results") == [
        "W vs Mumbai Indians",
        "L at Punjab Kings",
    ]


def test_a_computed_ranking_has_the_record_of_its_own_games(run):
    output = run("show --method wins --from 2024-01-01 --as-of 2024-01-15 --teams BOS,IND --format json")
    assert column(output, "week_results") == ["W 110-100 vs IND", "L 100-110 at BOS"]
    assert column(output, "tonight_rating") == column(output, "rating")
    later = run("show --method wins --from 2024-01-10 --as-of 2024-01-15 --format json")
    assert sorted(filter(None, column(later, "week"))) == ["L", "L", "W", "W"]


def test_a_players_name_stays_text(run, new_settings, small_world):
    settings = new_settings(copy_of=small_world)
    with Database(settings.database_url) as database:
        database.execute(r"update facts.players set player_name = E'=\x1b[2J' where player_id = 1")
    for command in ("show", "players"):
        assert "=?[2J" in run(command, settings)
        assert ",'=" in run(f"{command} --format csv", settings).replace('"', "")


def test_players_are_listed_best_first(run):
    assert lines(run("players --limit 2")) == [
        "NBA: players as of 2024-01-15, the first 2 of 5",
        "rank player_name team rating offence defence rating_sd minutes status back",
        "1 Luka Dončić DAL +6.20 +6.60 -0.40 1.10 34.0 out 2024-01-24",
        "2 Kyrie Irving DAL +3.00 +4.00 -1.00 1.30 36.0",
    ]
    assert lines(run("players wnba"))[-1].endswith("out next season")


@pytest.mark.parametrize(
    ("options", "ranks"),
    [
        ("", [1, 2, 3, 4, 5]),
        ("--team Mavericks --limit 3", [1, 2, 4]),
        ("--name doncic", [1]),
        ("--name 'KYRIE irv'", [2]),
        ("--name sum", [4]),
        ("nba --as-of 2024-01-14 --team bos", [2]),
    ],
)
def test_players_keep_their_rank_in_any_part_of_the_table(run, options, ranks):
    assert column(run(f"players {options} --format json"), "rank") == ranks


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("test-men", "only basketball leagues"),
        ("--as-of 2023-12-25", "no player box scores before 2023-12-25"),
        ("--team Celtcs", "the nearest is BOS"),
        ("--team MIN", "MIN has no players as of 2024-01-15"),
        ("--name Doncik", "the nearest is Luka Dončić"),
        ("--name Irving --team BOS", "BOS has no player named 'Irving'"),
        ("--name ?", "not a name"),
    ],
)
def test_a_mistake_is_named(run, options, message):
    with pytest.raises(RankingsError, match=message):
        run(f"players {options}")


def test_neither_command_loads_the_maths(small_world):
    program = (
        "import sys; from ranking_core.cli.main import app\n"
        "for command in ('show', 'players'): app([command], standalone_mode=False)\n"
        "assert not {'numpy', 'pandas', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], env=small_world.as_environment(), check=True)
