"""Each league of small_world.sql is shown from its declaration, and apart from the others."""

from urllib.parse import quote

import pytest
import requests

from tests.web.site import PATHS, SCRIPT, serving, table, text

pytest_plugins = ["tests.small_world"]


def panels(page):
    return [section["id"] for section in page.select("section")]


def test_a_league_that_shares_codes_and_dates_has_its_own_records_and_odds(site):
    page = site.open("/?league=wnba")
    assert table(page, "ranking") == [
        "1 | new | Lynx | 1–0 | W | +6.0 ±2.0 | 30 | 95% | 65%",
        "2 | new | Fever | 1–0 | W | +2.0 ±2.0 | 21 | 75% | 30%",
        "3 | new | Wings | 0–2 | LL | −8.0 ±2.0 | 9 | 25% | 5%",
    ]
    assert "Market" not in text(page.thead)


def test_its_team_has_its_own_games_absences_and_seeds(site):
    page = site.open("/team?league=wnba&team=DAL")
    assert text(page.h1) == "Dallas Wings"
    assert table(page, "team_schedule") == ["Mon 15 Jan | vs Fever | 2 | −7.0 | 30%"]
    assert table(page, "team_absences") == ["Satou Sabally | out | 0% | next season | 31 | 2.5"]
    assert [text(seed) for seed in page.select(".seeds li")] == ["258", "759"]
    assert [text(seed) for seed in page.select(".seeds .out b")] == ["9"]
    assert "play-in" not in text(page.select_one("#team_seeds .note"))
    assert "after the play-in" in text(site.open("/team?team=DAL").select_one("#team_seeds .note"))


def test_another_leagues_newer_rows_hide_nothing(site):
    page = site.open("/team?team=DAL&date=2024-01-16")
    assert (len(table(page, "team_absences")), len(page.select(".seeds li"))) == (3, 3)


def test_its_games_are_in_its_own_time_and_without_a_market(site):
    page = site.open("/games?league=wnba")
    assert table(page, "coming_games") == ["Monday 15 January", "19:30 Fever at Wings | 30% | −7.0"]
    assert table(page, "recent_games")[0] == "12 Jan 2024 | Wings at Fever | 75–85 | 10% | −12.0 | +10"


def test_a_declaration_gives_the_playoff_places_and_the_time_zone(new_settings, small_world, tmp_path):
    (tmp_path / "hoops.toml").write_text("""
        title = "Hoops"
        sport = "basketball"
        time_zone = "Asia/Tokyo"
        teams = ["DAL", "IND", "MIN"]
        rules = [{ playoff_teams = 2, series = ["H"] }]
    """)
    entries = (str(tmp_path / "hoops.toml"),)
    with serving(new_settings(copy_of=small_world, league_entries=entries)) as site:
        for name in ("facts.games", "results.ratings", "results.season_odds", "results.seed_odds"):
            site.change(f"update {name} set league = 'hoops' where league = 'wnba'")
        page = site.open("/team?team=DAL&date=2024-01-15")
        assert panels(page) == ["team_history", "team_results", "team_schedule", "team_seeds"]
        assert "The first 2 make the playoffs" in text(page)
        assert len(page.select(".seeds .out")) == 2
        assert table(site.open("/games?date=2024-01-15"), "coming_games")[1].startswith("09:30 IND at DAL")


def test_a_past_date_shows_the_name_of_its_day(own_site):
    own_site.change("""
        insert into results.ratings (league, method, as_of, team, rank, games, rating) values
        ('nba', 'power', '2005-01-15', 'OKC', 1, 1, 5), ('nba', 'power', '2009-01-15', 'OKC', 1, 1, -5);
        update facts.games set game_date = '2005-01-14', away_team = 'OKC' where game_id = 'old';
    """)
    assert text(own_site.open("/?date=2005-01-15").select_one("tbody th")) == "Seattle SuperSonics"
    assert text(own_site.open("/?date=2009-01-15").select_one("tbody th")) == "Oklahoma City Thunder"
    assert text(own_site.open("/team?team=Thunder&date=2005-01-15").h1) == "Seattle SuperSonics"
    assert "SuperSonics at Pacers" in table(own_site.open("/games?date=2005-01-15"), "recent_games")[0]


def test_crickets_clubs_have_a_seasons_record_and_a_long_off_season(site):
    page = site.open("/?league=ipl")
    assert table(page, "ranking")[0] == "1 | new | Kings XI Punjab | 1–0 | W | +0.100 ±0.200"
    assert not page.select(".notice")
    assert "no result since 31 Mar 2019" in text(site.open("/?league=ipl&date=2020-05-01"))

    page = site.open("/team?league=ipl&team=kxip")
    assert (text(page.h1), panels(page)) == ("Kings XI Punjab", ["team_history", "team_results"])
    assert "Kings XI Punjab v Mumbai Indians" in table(site.open("/games?league=ipl"), "recent_games")[0]


def test_a_league_of_ones_own_has_draws_in_its_records_results_and_forecasts(site):
    assert table(site.open("/?league=stars"), "ranking")[0] == "1 | new | الأهلي | 1–0–1 | WD | +0.80 ±0.50"

    page = site.open("/games?league=stars")
    assert table(page, "fixtures") == ["Wednesday 17 January", "浦和 v الأهلي | 30% | 26% | 44% | −0.3"]
    assert table(page, "recent_games")[0] == "12 Jan 2024 | 浦和 v الأهلي | 1–1 | 40% | 25% | 35% | +0.1"

    page = site.open("/team?league=stars")
    assert panels(page) == ["team_history", "team_results", "team_schedule"]
    assert table(page, "team_results")[0] == "12 Jan 2024 | at 浦和 | D 1–1 | 35%"
    assert table(page, "team_schedule") == ["Wed 17 Jan | at 浦和 | 2 | +0.3 | 44%"]


@pytest.mark.parametrize("path", ["", "methods", "team", "games"])
def test_its_teams_names_are_never_markup(site, path):
    page = site.open(f"/{path}?league=stars&team={quote(SCRIPT)}")
    assert [script for script in page.select("script") if not script.get("src")] == []
    assert SCRIPT in text(page)


def test_its_title_stays_whole_and_out_of_the_names_of_files(site):
    page = site.open("/?league=stars")
    assert text(page.title) == "Ligue des Étoiles rankings · Power rankings"
    assert text(site.open("/?league=test-men").h1) == "Men's Test rankings"
    reply = requests.get(f"{site.root}/ranking.csv?league=stars")
    assert reply.headers["Content-Disposition"] == 'attachment; filename="stars-ranking-2024-01-15.csv"'


def test_a_league_without_a_source_says_to_import(new_settings, tmp_path):
    (tmp_path / "mine.toml").write_text(f'title = "{SCRIPT}"')
    with serving(new_settings(league_entries=(str(tmp_path / "mine.toml"),))) as site:
        page = site.open("/")
    assert text(page.title) == f"{SCRIPT}: no ranking yet · Power rankings"
    assert text(page.h1) == f"{SCRIPT}: no ranking yet"
    assert "rankings import --league mine FILE" in text(page)
    assert panels(page) == ["publications"]


def test_a_stale_feed_is_flagged_only_in_the_leagues_that_it_serves(own_site):
    def flagged():
        leagues = ("nba", "wnba", "test-men", "odi-women", "ipl", "stars")
        return [name for name in leagues if "overdue from" in text(own_site.open(f"/?league={name}"))]

    own_site.change("update ingest.feeds set last_read_on = '2024-01-20' where league = 'wnba'")
    assert flagged() == ["wnba"]
    own_site.change("update ingest.feeds set last_success = '2024-01-15' where league = 'cricket'")
    assert flagged() == ["wnba", "test-men", "odi-women"]


def test_the_first_league_is_the_default_and_those_that_are_off_are_out_of_sight(new_settings, small_world):
    with serving(new_settings(copy_of=small_world, league_entries=("wnba", "ipl"))) as site:
        site.change("""
            insert into ingest.disagreements
            select relation, row_key, 'value', 'espn', '1', 'import', '2', league
            from (values
                ('games', 'g1', 'nba'), ('box_scores', 'w2 DAL', 'wnba'),
                ('futures', '2024-01-15 DAL', 'nba'), ('futures', '2024-01-15 DAL', 'wnba')
            ) as keys (relation, row_key, league)
        """)
        for path in set(PATHS) - {"health"}:
            assert [text(link) for link in site.open(f"/{path}").select(".leagues a")] == ["WNBA", "IPL"]
        assert text(site.open("/").h1) == "WNBA rankings"
        health, refusal = site.open("/health"), site.open("/?league=nba", 400)
    assert [text(cell) for cell in health.select("#feeds tbody th")] == ["WNBA"]
    assert [text(cell) for cell in health.select("#publications tbody th")] == ["WNBA", "IPL"]
    assert [row.split(" | ")[0] for row in table(health, "disagreements")] == [
        "w2 DAL",
        "2024-01-15 DAL",
    ]
    assert "The league nba is off" in text(refusal)
    assert refusal.select_one("a.plain")["href"] == "./?league=wnba"
