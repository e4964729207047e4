"""Declarations: what the shipped ones say, and what a wrong one is told."""

import re
from datetime import date
from pathlib import Path

import pytest

import ranking_core
from ranking_core.errors import InputError
from ranking_core.leagues import default_leagues, league_named, read_leagues, shipped
from tests.known_leagues import IPL, NBA, WNBA

BASKETBALL = 'sport = "basketball"\nteams = ["A", "B", "C", "D"]\n'


def test_the_package_names_no_league_outside_its_declarations_and_fits():
    package = Path(ranking_core.__file__).parent
    names = re.compile(rf"(?<![a-z])({'|'.join(shipped())})(?![a-z])", re.IGNORECASE)
    code = [path for kind in ("py", "sql", "html", "js", "css") for path in package.rglob(f"*.{kind}")]
    assert len(code) > 200
    assert [path for path in code if names.search(f"{path.relative_to(package)} {path.read_text()}")] == []


def test_seven_leagues_are_on_by_default_and_the_others_say_how_to_switch_them_on():
    names = [league.name for league in default_leagues()]
    assert names == ["nba", "test-men", "odi-men", "t20i-men", "test-women", "odi-women", "t20i-women"]
    assert read_leagues(["WNBA", "default", "nba"]) == (WNBA, *default_leagues())
    with pytest.raises(InputError, match=r"ipl is off\. Add it to RANKINGS_LEAGUES"):
        league_named("ipl", default_leagues())
    with pytest.raises(InputError, match=r"RANKINGS_LEAGUES names 'nhl'.*\.toml"):
        read_leagues(["nhl"])


@pytest.mark.parametrize(
    ("league", "counts"),
    [
        (NBA, {1997: 29, 2003: 29, 2005: 30}),
        (WNBA, {1997: 8, 1999: 12, 2002: 16, 2003: 14, 2007: 13, 2010: 12, 2025: 13, 2026: 15}),
        (IPL, {2008: 8, 2011: 10, 2012: 9, 2016: 8, 2022: 10}),
    ],
)
def test_teams_belong_to_seasons(league, counts):
    assert {season: len(league.teams_in(season)) for season in counts} == counts


@pytest.mark.parametrize(
    ("league", "spelling", "season", "code", "name"),
    [
        (NBA, "Thunder", 2005, "OKC", "Seattle SuperSonics"),
        (NBA, "Hornets", 2010, "NOP", "New Orleans Hornets"),
        (NBA, "Hornets", 2001, "CHA", "Charlotte Hornets"),
        (WNBA, "SEA", 2021, "SEA", "Seattle Storm"),
        (WNBA, "TUL", 2009, "DAL", "Detroit Shock"),
        (WNBA, "Portland Fire", 2001, "POR", "Portland Fire"),
        (WNBA, "POR", 2026, "PDX", "Portland Fire"),
        (IPL, "Delhi Capitals", 2018, "Delhi Capitals", "Delhi Daredevils"),
    ],
)
def test_a_franchise_keeps_its_code_and_has_the_name_of_its_day(league, spelling, season, code, name):
    assert league.team_code(spelling, season) == code
    assert league.team_in(code, season).name == name


def test_two_leagues_never_share_a_game_id():
    day = date(2021, 5, 14)
    assert NBA.game_id(day, "IND", "CHI") == "2021-05-14-CHI-IND" != WNBA.game_id(day, "IND", "CHI")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "x"', "titel: there is no such key"),
        ('sport = "chess"', "sport: 'chess' is none of basketball, cricket, generic"),
        ('[[rules]]\ntiebreakers = ["luck"]', "rules[0].tiebreakers[0]: 'luck' is none of head_to_head"),
        ('[constants.elo]\nk = "x"', "constants.elo.k: expected float"),
        ('name = "My League"', "name: 'My League' must be small letters"),
        ('name = "wnba"', "name: 'wnba' is taken"),
        ('name = "cricket"', "name: 'cricket' is taken"),
        ('game_id_suffix = ""', "game_id_suffix: only shipped leagues"),
        ('time_zone = "Lisbon"', "time_zone: 'Lisbon' is not a zone"),
        ("[calendar]\nfirst_month = 13", "calendar.first_month: expected int <= 12"),
        ('[games]\ndraws = "yes"', "games.draws: expected bool"),
        ("[games]\nscores = [9, 0]", "games.scores: the lowest comes first"),
        ('methods = ["elo", "icc"]', "methods: there is no method 'icc'"),
        ('teams = ["Ajax", "AJAX"]', "teams: 'ajax' is there twice"),
        ('teams = [{ code = "A" }]', "teams[0].name: it is missing"),
        ('teams = [{ name = "A", aliases = ["B"] }, "B"]', "teams: 'B' is also a name of A"),
        (
            'teams = [{ name = "A", aliases = ["X"] }, { name = "B", aliases = ["X"] }]',
            "teams: 'X' is also a name",
        ),
        ('sport = "basketball"', "teams: a basketball league must list them"),
        ('sport = "cricket"\nformat = "odi"', "teams: a cricket league must list its clubs"),
        ('sport = "cricket"\nteams = ["A", "B"]', "format: a cricket league needs one"),
        (BASKETBALL + "[[rules]]\nplayof_teams = 4", "rules[0].playof_teams: there is no such key"),
        (BASKETBALL + '[[rules]]\nfrom = "2020"', "rules[0].from: expected int"),
        (BASKETBALL + '[[rules]]\nplayoff_teams = 4\nseries = ["H"]', "rules.series: 1 rounds do not take 4"),
        (
            BASKETBALL + '[[rules]]\nplayoff_teams = 8\nseries = ["H", "H", "H"]',
            "rules.playoff_teams: 8 teams",
        ),
        ("[sources.espn]\nslug = 1", "sources.espn.topics: it is missing"),
        ("title = ", "line 1"),
    ],
)
def test_a_wrong_declaration_is_told_which_key(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text + "\n")
    with pytest.raises(InputError, match=rf"mine\.toml.*{re.escape(message)}"):
        read_leagues([str(tmp_path / "mine.toml")])


def test_a_missing_declaration_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.toml.*no such file"):
        read_leagues([str(tmp_path / "absent.toml")])
