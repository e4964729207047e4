"""Leagues that the code has never heard of, from a declaration and a CSV to the published tables."""

import csv
import json
import os
import re
import shlex
from contextlib import suppress
from datetime import date, timedelta
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from ranking_core.cli.main import app
from ranking_core.errors import InputError, RankingsError
from ranking_core.jobs.operate.setup import open_database
from tests.edge import import_files, predict_game, rate_span, read_status, run_night

DOCS = Path(__file__).parents[2] / "docs"
CODES = [f"T{number:02}" for number in range(32)]
TODAY = date(2024, 2, 10)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def harbour(settings, tmp_path):
    """The manual's example, imported."""
    (tmp_path / "harbour.toml").write_text(blocks("leagues.md", "toml")[0], encoding="utf-8")
    (tmp_path / "harbour.csv").write_text(blocks("leagues.md", "csv")[0], encoding="utf-8")
    settings = settings.replace(league_entries=(str(tmp_path / "harbour.toml"),), today=date(2024, 8, 28))
    import_files(settings, [tmp_path / "harbour.csv"])
    return settings


def redeclare(settings, text):
    Path(settings.league_entries[0]).write_text(text, encoding="utf-8")
    return settings.replace()


def reload(settings, folder, old, new, name="harbour.csv"):
    """Imports the manual's file with one change."""
    text = blocks("leagues.md", "csv")[0]
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return import_files(settings, [folder / name])


def test_the_manuals_commands_rank_and_forecast_a_league_with_draws(harbour, rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export, *commands = blocks("leagues.md", "sh")[1].splitlines()
    runner = CliRunner(env=harbour.as_environment() | dict([export.removeprefix("export ").split("=")]))
    *_, shown, predicted = (
        runner.invoke(app, shlex.split(line)[1:], catch_exceptions=False) for line in commands
    )
    assert re.search(r"^ +1 +浦和", shown.stdout, re.M)
    assert "draw_probability" in predicted.stdout
    assert rows(harbour, "select count(*) from rankings.games where result = 'draw' and winner is null") == [
        (2,)
    ]
    coming = (
        "select draw_probability > 0.1 from rankings.predictions where game_date > as_of and method = 'power'"
    )
    assert rows(harbour, coming) == [(True,)]


def test_status_waits_for_imported_games_to_be_rated(harbour, rows):
    assert "harbour was not published: its data is not rated yet" in read_status(harbour).problems[0]
    run_night(harbour, harbour.leagues)
    assert read_status(harbour).problems == []
    assert rows(harbour, "select count(distinct method) from rankings.live_predictions") == [(8,)]


def test_another_spelling_is_the_same_team_and_nights_agree_with_a_replay(harbour, rows, tmp_path):
    [league], history = harbour.leagues, "select * from rankings.history order by method, as_of, team"
    rate_span(harbour, league)
    more = "date,home_team,away_team,home_score,away_score\n"
    more += "2024-08-26,ДИНАМО,St. Mary’s,1,0\n2024-08-27,st mary's,浦和,2,2\n"
    (tmp_path / "more.csv").write_text(more, encoding="utf-8")
    import_files(harbour, [tmp_path / "more.csv"])
    assert "its data is not rated yet" in read_status(harbour).problems[0]
    rate_span(harbour, league)
    assert len(rows(harbour, "select team from rankings.latest")) == 5
    nightly = rows(harbour, history)
    rate_span(harbour, league, date(2024, 1, 1))
    assert rows(harbour, history) == nightly


def test_a_changed_declaration_is_rated_again_unless_it_cannot_be_used(harbour, rows):
    rate_span(harbour, harbour.leagues[0])
    changed = redeclare(harbour, 'methods = ["wins"]')
    rate_span(changed, changed.leagues[0])
    assert rows(changed, "select distinct method from rankings.history") == [("wins",)]
    assert rows(changed, "select distinct season from rankings.games") == [(2024,)]
    assert rows(changed, "select distinct season, method from rankings.scorecard") == [(2024, "wins")]
    for text, message in {
        'sport = "basketball"\nteams = ["A", "B"]': "sport: its stored games are generic",
        "[constants.elo]\nkay = 3": "constants.elo.kay: there is no such key",
        '[sources.bbc]\ntopics = ["scores"]': "sources.bbc: there is no such source",
    }.items():
        with pytest.raises(InputError, match=message):
            open_database(redeclare(harbour, text))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("2024-08-24,Динамо", "2024-08-23,Динамо"),
        ("2024-08-17,Leixões", "2024-08-10,Leixões"),
        ("Boavista,Leixões", "Boavsta,Leixões"),
        ("2024-08-31", "2024-08-29"),
        ("浦和,1,3", "浦和,3,1"),
    ],
)
def test_a_mended_file_leaves_nothing_of_the_mistake(harbour, rows, tmp_path, right, wrong):
    def published():
        rate_span(harbour, harbour.leagues[0])
        return [set(rows(harbour, f"table rankings.{name}")) for name in ("games", "history", "predictions")]

    clean = published()
    reload(harbour, tmp_path, right, wrong)
    assert published() != clean
    reload(harbour, tmp_path, right, right)
    assert published() == clean


@pytest.mark.parametrize(
    ("name", "kept", "added"),
    [
        ("harbour.csv", [], "2024-08-20,Boavista,Динамо,1,0"),
        ("harbour.csv", [3, 4, 5], "2024-08-27,Boavista,Динамо,1,0"),
        ("cup.csv", [], "2024-08-20,Boavista,Динамо,1,0"),
        ("copy.csv", [1, 2, 3, 5], "2024-08-20,Boavista,Динамо,1,0"),
    ],
    ids=["overwritten", "rolling", "another competition", "another place"],
)
def test_a_file_that_is_no_new_version_takes_nothing_back(harbour, rows, tmp_path, name, kept, added):
    lines = blocks("leagues.md", "csv")[0].splitlines()
    (tmp_path / name).write_text(
        "\n".join([lines[0], *(lines[row] for row in kept), added]), encoding="utf-8"
    )
    import_files(harbour, [tmp_path / name])
    assert rows(harbour, "select count(*) from rankings.games") == [(6,)]


@pytest.mark.parametrize(
    ("wrong", "cause"), [("2042-08-24,Динамо", "in the future"), ("never,Динамо", "not a date")]
)
def test_a_row_that_is_set_aside_loses_no_game(harbour, rows, tmp_path, wrong, cause):
    before = set(rows(harbour, "table rankings.games"))
    with suppress(InputError):
        reload(harbour, tmp_path, "2024-08-24,Динамо", wrong)
    [(reason,)] = rows(harbour, "select reason from rankings.rejects")
    assert re.search(f"row 4.*{cause}", reason)
    assert set(rows(harbour, "table rankings.games")) == before


def test_listing_the_teams_after_a_typo_stops_only_publishing_until_the_file_is_mended(harbour, tmp_path):
    reload(harbour, tmp_path, "Boavista,Leixões", "Boavsta,Leixões")
    listed = redeclare(harbour, blocks("leagues.md", "toml")[1])
    with pytest.raises(RankingsError, match="'Boavsta' has a game on 2024-08-24"):
        rate_span(listed, listed.leagues[0])
    reload(listed, tmp_path, "", "")
    rate_span(listed, listed.leagues[0])
    assert read_status(listed).problems == []


def test_a_second_file_cannot_replace_half_of_a_doubleheader(harbour, rows, tmp_path):
    twice = redeclare(harbour, "[games]\ndoubleheaders = true")
    with pytest.raises(InputError, match="row 2: another file gave these teams another result"):
        reload(twice, tmp_path, "Leixões,Динамо,2,1", "Динамо,Leixões,5,0", name="evening.csv")
    reload(twice, tmp_path, "2,1\n", "2,1\n2024-08-17,Динамо,Leixões,5,0\n")
    assert rows(twice, "select winner from rankings.games where game_date = '2024-08-17' order by 1")[:2] == [
        ("Leixões",),
        ("Динамо",),
    ]


def test_a_league_that_takes_any_team_takes_no_other_leagues_file(harbour, rows, tmp_path):
    (tmp_path / "office.csv").write_text(
        "date,home_team,away_team,home_score,away_score\n2024-08-20,Ann,Bob,11,3"
    )
    with pytest.raises(InputError, match=r"never played in harbour.*add --league harbour"):
        import_files(harbour, [tmp_path / "office.csv"])
    (tmp_path / "office.toml").touch()
    both = harbour.replace(league_entries=(*harbour.league_entries, str(tmp_path / "office.toml")))
    with pytest.raises(InputError, match="4 of its results are games of harbour, not of office"):
        import_files(both, [tmp_path / "harbour.csv"], both.league("office"))
    import_files(both, [tmp_path / "office.csv"], both.league("office"))
    counts = rows(both, "select league, count(*) from rankings.games group by 1 order by 1")
    assert counts == [("harbour", 5), ("office", 1)]
    renamed = both.replace(league_entries=both.league_entries[1:])
    assert import_files(renamed, [tmp_path / "harbour.csv"], renamed.leagues[0]).changed["games"] == 5


def test_a_new_seasons_first_result_does_not_empty_the_table(harbour, rows, tmp_path):
    later = harbour.replace(today=date(2025, 8, 20))
    reload(later, tmp_path, "2024-08-31,Leixões,浦和,,", "2025-08-15,Boavista,Динамо,1,0")
    rate_span(later, later.leagues[0])
    assert rows(later, "select as_of, count(*) from rankings.latest group by 1") == [(date(2025, 8, 16), 4)]
    assert rows(later, "select team from rankings.latest where rank = 1") == [("浦和",)]


def test_the_manuals_cricket_league_takes_cricsheets_archive(settings, shared, rows, tmp_path):
    (tmp_path / "bbl.toml").write_text(blocks("leagues.md", "toml")[3])
    settings = settings.replace(league_entries=("default", str(tmp_path / "bbl.toml")))
    import_files(settings, [shared / "extra/cricket/bbl_json.zip"])
    assert rows(settings, "select league, count(*) from rankings.games group by 1") == [("bbl", 497)]


def test_predict_names_the_league_whose_teams_they_are(settings):
    settings = settings.replace(league_entries=("nba", "wnba"))
    with pytest.raises(InputError, match="Add --league wnba"):
        predict_game(settings, settings.leagues[0], "Mercury", "Storm")


def test_predict_writes_nothing(harbour):
    read_only = f"{harbour.database_url}?options=-c%20default_transaction_read_only%3Don"
    forecast = predict_game(harbour.replace(database_url=read_only), harbour.leagues[0], "浦和", "динамо")
    assert forecast["home_win_probability"] > forecast["away_win_probability"]


def test_an_installed_package_adds_a_method(harbour, rankings, rows, tmp_path, monkeypatch):
    (tmp_path / "my_package").mkdir()
    (tmp_path / "my_package/margin.py").write_text(blocks("contributing.md", "python")[0])
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    entry_points = blocks("contributing.md", "toml")[0].replace("project.entry-points.", "").replace('"', "")
    (tmp_path / "mine-1.dist-info/entry_points.txt").write_text(entry_points)
    monkeypatch.setitem(os.environ, "PYTHONPATH", str(tmp_path))
    rankings(harbour, "rate")
    table = json.loads(rankings(harbour, "show", "--method=margin", "--format=json").stdout)
    assert {row["team"]: row["rating"] for row in table} == {
        "浦和": 1,
        "Leixões": 0.5,
        "Boavista": 0,
        "Динамо": -1.5,
    }
    (tmp_path / "my_package/margin.py").write_text(
        blocks("contributing.md", "python")[0].replace("home_m", "m")
    )
    reload(harbour, tmp_path, "2024-08-31,Leixões,浦和,,", "2024-08-27,Leixões,浦和,0,1")
    assert (
        "margin failed (KeyError('margin')); mend or uninstall mine"
        in rankings(harbour, "rate", status=1).stderr
    )
    assert "uninstall mine" in rankings(harbour, "status", status=1).stdout
    assert rows(harbour, "select distinct as_of from rankings.latest") == [(date(2024, 8, 28),)]


def test_the_manuals_basketball_league_can_be_used(settings, rows, tmp_path):
    (tmp_path / "coast.toml").write_text(blocks("leagues.md", "toml")[2])
    open_database(settings.replace(league_entries=(str(tmp_path / "coast.toml"),))).connection.close()
    names = "select team_name, last_season from rankings.teams where team = 'BRI' order by first_season"
    assert rows(settings, names) == [("Norwick Kites", 2021), ("Brill Kites", None)]


def test_a_basketball_league_of_32_teams_needs_only_a_declaration(settings, rows, tmp_path):
    teams = "".join(
        f'[[teams]]\ncode = "{code}"\nname = "Club {code}"\nconference = "{"NS"[number % 2]}"\n'
        for number, code in enumerate(CODES)
    )
    (tmp_path / "big.toml").write_text(
        'sport = "basketball"\n[calendar]\nfirst_month = 9\n[[rules]]\ngames_per_team = 62\n'
        'seeding = "conference"\n'
        f'playoff_teams = 8\nhas_play_in = true\nseries = ["HAH", "HHAAH", "HHAAH", "HHAAHAH"]\n{teams}'
    )
    random = np.random.default_rng(1)
    strength = dict(zip(CODES, random.permutation(np.linspace(-9, 9, 32)), strict=True))
    with (tmp_path / "big.csv").open("w") as file:
        writer = csv.writer(file)
        writer.writerow(["date", "home_team", "away_team", "stage", "home_score", "away_score"])
        for home, away in permutations(range(32), 2):  # Each team plays once in a round.
            day = date(2023, 10, 15) + timedelta(3 * ((home ^ away) + 31 * (home > away) - 1))
            margin = round(random.normal(strength[CODES[home]] - strength[CODES[away]] + 2, 11)) or 1
            scores = (80 + margin, 80) if day < TODAY else ("", "")
            writer.writerow([day, CODES[home], CODES[away], "regular", *scores])
    settings = settings.replace(league_entries=(str(tmp_path / "big.toml"),), today=TODAY)
    import_files(settings, [tmp_path / "big.csv"])
    run_night(settings, settings.leagues)

    ratings = dict(rows(settings, "select team, rating from rankings.latest where league = 'big'"))
    assert np.corrcoef([ratings[code] for code in CODES], list(strength.values()))[0, 1] > 0.9
    methods = rows(settings, "select method from rankings.scorecard where league = 'big' and accuracy > 0.6")
    assert {method for (method,) in methods} == set(settings.leagues[0].methods)
    sums = """
        select count(*), sum(expected_wins) as wins, sum(playoff_probability) as playoffs,
            sum(play_in_probability) as play_in, sum(title_probability) as titles
        from rankings.season_odds where league = 'big'
    """
    assert rows(settings, sums) == [pytest.approx((32, 32 * 31, 16, 8, 1))]
    assert read_status(settings).problems == []
