"""What each view says about small_world.sql, and how it meets trouble."""

from datetime import date
from urllib.parse import quote

import pytest
import requests

from benchmarks.page import page_alone
from ranking_core.leagues import default_leagues, shipped
from ranking_core.settings import Settings
from ranking_core.store.database import Database
from ranking_core.store.results.scorecard import refresh_scorecard
from tests.edge import reporter_url
from tests.web.site import PATHS, SCRIPT, serving, table, text, traces

pytest_plugins = ["tests.small_world"]


def test_the_ranking_has_movement_records_ratings_and_odds(site):
    page = site.open("/")
    assert table(page, "ranking") == [
        "1 | ▲1 | Celtics | 2–0 | +7.0 ±1.5 | +7.0 | +7.0 | +4.5 | +2.5 | 60 | >99% | 60% | 45%",
        "2 | ▼1 | Mavericks | 1–1 | +3.0 ±1.5 | +2.6 | +7.4 | +4.0 | −1.0 | 53 | >99% | 40% | 45%",
        "3 | Timberwolves | 0–2 | −3.0 ±1.5 | −3.0 | −3.0 | −4.0 | +1.0 | 36 | 31% | <1% | 10%",
        "4 | Pacers | 1–1 | −7.0 ±1.5 | −7.0 | −7.0 | −4.5 | −2.5 | 20 | <1% | <1% | –",
    ]
    assert len(page.select(".spark polyline")) == 4
    assert not page.select(".notice")


def test_odds_are_certain_only_once_a_team_has_no_games_left(own_site):
    own_site.change("update results.season_odds set expected_wins = 2 where team = 'BOS'")
    assert table(own_site.open("/"), "ranking")[0].endswith("| 2 | 100% | 60% | 45%")


def test_an_earlier_date_shows_the_table_record_and_odds_that_stood_then(site):
    page = site.open("/?date=2024-01-10")
    assert "8 Jan 2024" in text(page.select_one(".heading"))
    assert table(page, "ranking")[1] == "2 | Celtics | 0–0 | +5.0 ±2.0 | 55 | 90% | 40% | 40%"


def test_another_method_has_its_own_scale(site):
    assert table(site.open("/?method=elo"), "ranking")[2].startswith(
        "3 | new | Mavericks | 1–1 | WL | 1490 |"
    )


def test_a_column_heading_sorts_the_table(site):
    page = site.open(site.open("/").find("a", string="Defence")["href"].removeprefix("."))
    assert [text(cell) for cell in page.select("td.rank")] == ["1", "3", "2", "4"]
    assert text(page.select_one("[aria-sort]")) == "Defence"


def test_the_methods_stand_side_by_side(site):
    assert table(site.open("/methods?method=elo"), "methods")[:2] == [
        "Celtics | 1 | – | – | – | 1 | – | – | – | – | 0",
        "Timberwolves | 3 | – | – | – | 2 | – | – | – | – | 1",
    ]


def test_a_team_is_shown_from_its_own_side(site):
    page = site.open("/team?team=mavericks")
    assert table(page, "team_results") == [
        "12 Jan 2024 | at Pacers | L 95–101 | 80%",
        "9 Jan 2024 | vs Timberwolves | W 104–99 | 60%",
    ]
    assert table(page, "team_schedule") == ["Mon 15 Jan | vs Celtics | 1 | −0.5 | 48%"]
    assert table(page, "team_absences") == [
        "Luka Dončić | out | 0% | 24 Jan | 34 | 4.2",
        "=1+1 | questionable | 50% | – | 12 | 1.2",
        f"{SCRIPT} | out | 0% | next season | 6 | 0.1",
    ]
    assert [text(label) for label in page.select(".seeds span")] == ["70", "30", "<1"]
    assert [trace["y"] for trace in traces(page, "team_history")] == [
        [2, 3.5, 1.5],
        [8, 7.5, 4.5],
        [5, 5.5, 3],
    ]
    assert table(site.open("/team?team=BOS"), "team_schedule") == [
        "Mon 15 Jan | at Mavericks | 2 | +0.5 | 52%"
    ]


def test_a_team_has_its_rating_tonight_its_weeks_change_and_its_players(site):
    page = site.open("/team?team=DAL")
    assert text(page.find("dt", string="Tonight").find_next("dd")) == "+2.6"
    assert table(page, "team_change") == ["+0.25 | +0.50 | −4.40 | +1.15 | −2.50"]
    assert "since 8 Jan 2024" in text(page.select_one("#team_change .note"))
    assert table(page, "team_players")[:2] == [
        "Kyrie Irving | 36 | 2 | +3.0 ±1.3 | +4.0 | −1.0",
        "Luka Dončić | out | 34 | 1 | +6.2 ±1.1 | +6.6 | −0.4",
    ]
    by_elo = site.open("/team?team=DAL&method=elo")
    assert not by_elo.select("#team_change")
    assert not by_elo.find("dt", string="Tonight")


def test_who_is_out_is_what_power_held_on_the_date(site):
    def panel(address):
        return text(site.open(address).select_one("#team_absences"))

    earlier = site.open("/team?team=BOS&date=2024-01-14")
    assert table(earlier, "team_absences") == ["Back Today | absent | 20% | 11 Jan | 30 | 1.5"]
    assert "Nobody is known to be out" in panel("/team?team=BOS")
    assert "Not known" in panel("/team?team=BOS&date=2023-12-01")


def test_games_stand_beside_the_market_whichever_team_its_line_has_at_home(site):
    page = site.open("/games")
    assert table(page, "coming_games") == [
        "Monday 15 January",
        "Celtics at Mavericks | 48% | 44% | −0.5 | −2.0 | 2 h old | +0.4 | +2.0 | +1.5 | −4.4",
        "Wednesday 17 January",
        "Pacers vs Timberwolves | 64% | 73% | +4.0 | +7.0 | 2 h old | +4.0 | 0.0 | 0.0 | 0.0",
    ]
    assert (
        table(page, "recent_games")[0]
        == "13 Jan 2024 | Celtics vs Timberwolves | 108–90 | 35% | −5.0 | −4.0 | −18"
    )


def test_a_test_match_has_three_chances(site):
    matches = table(site.open("/games?league=test-men"), "recent_games")
    assert matches[-1] == "9 Feb 2023 | India v Australia | Nagpur | inns & 132 runs | 50% | 20% | 30%"
    assert (
        table(site.open("/?league=test-men"), "ranking")[1] == "2 | new | India | 1–1–1 | WDL | +0.90 ±0.30"
    )


def test_live_forecasts_are_scored_apart_from_replayed_ones(site):
    page = site.open("/accuracy")
    assert "power | 1 | 0.2877 | 0.0625 | 100.0% | 1.00 | 100.0%" in table(page, "live_scorecard")
    assert "power | 4 | 0.6935 | 0.2406 | 75.0% | 10.33 | 66.7%" in table(page, "scorecard")
    assert "elo | 1 | 2.9957 | +1.386 | 0.9025 | 0.0% | 21.00 | 0.0%" in table(
        page, "scorecard"
    )  # ln 4 worse
    assert [traces(page, "calibration")[-1][axis] for axis in "xy"] == [[0.2, 0.35, 0.6, 0.8], [1, 0, 1, 1]]
    assert traces(page, "live_calibration")[-1]["x"] == [0.75]


def test_crickets_calibration_pools_ten_years_by_their_games(own_site):
    own_site.change("""
        insert into results.predictions (
            league, method, game_id, game_date, as_of, home_team, away_team,
            home_win_probability, draw_probability
        ) values ('test-men', 'power', '3', '2014-06-07', '2014-06-07', 'India', 'Australia', 0.675, 0);
        update facts.matches set game_date = '2014-06-07', end_date = '2014-06-11' where game_id = '3';
    """)
    with Database(own_site.settings.database_url) as database, database.transaction():
        refresh_scorecard(database, shipped()["test-men"], date(2014, 1, 1), date(2023, 12, 31))
    for season, games, forecast, won in ((2023, 2, 0.65, 0.5), (2024, 1, 0.625, 1)):
        [band] = own_site.download(f"/calibration.csv?league=test-men&season={season}")
        assert [float(band[name]) for name in list(band)[2:]] == pytest.approx([games, forecast, won])


def test_health_lists_sources_and_rows_set_aside(site):
    page = site.open("/health")
    assert [row.partition(" | fresh")[0] for row in table(page, "feeds")] == [
        "NBA | espn | scores",
        "Cricket | cricinfo | matches",
        "WNBA | espn | scores",
    ]
    assert table(page, "rejects")[0].endswith(f"import | unknown team {SCRIPT} | =1+1")


@pytest.mark.parametrize("league", ["nba", "test-men", "stars"])
@pytest.mark.parametrize("path", PATHS)
def test_each_download_holds_what_the_sql_beside_it_gives(site, path, league):
    panels = site.open(f"/{path}?league={league}").select("section:has(table, .chart, .seeds)")
    is_basketballs = path in ("slate", "playoffs") and league != "nba"
    assert panels or is_basketballs or path == "what-if" or (path, league) == ("accuracy", "test-men")
    for panel in panels:
        downloaded = site.download("/" + panel.select_one("a[download]")["href"])
        with Database(reporter_url(site.settings)) as database:
            queried = database.rows(panel.pre.get_text())
        assert [[cell.removeprefix("'") for cell in row.values()] for row in downloaded] == [
            ["" if value is None else str(value) for value in row] for row in queried
        ]


@pytest.mark.parametrize("path", PATHS)
def test_a_name_is_never_markup(site, path):
    page = site.open(f"/{path}?league=test-men&team={quote(SCRIPT)}")
    assert [script for script in page.select("script") if not script.get("src")] == []
    assert SCRIPT in text(page) or path in ("accuracy", "slate", "playoffs", "what-if")


def test_a_name_is_never_a_formula_and_a_negative_number_stays_a_number(site):
    last = site.download("/ranking.csv?league=test-men")[-1]
    assert (last["team"], last["rating"]) == ("'=1+1", "-1.1")
    players = [row["player_name"] for row in site.download("/team_absences.csv?team=DAL")]
    assert players == ["Luka Dončić", "'=1+1", SCRIPT]


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ("update ingest.instance set is_simulated = true", "Simulated."),
        ("update ingest.feeds set last_read_on = '2024-01-20'", "overdue from espn"),
        ("update results.publications set last_error = 'No table'", "rating of NBA failed or is overdue"),
        ("update results.publications set last_success = '2024-01-15'", "rating of NBA failed or is overdue"),
        ("update results.publications set as_of = '2025-01-15'", "no result since 15 Jan 2024"),
    ],
)
def test_every_view_flags_stale_or_simulated_data(own_site, change, warning):
    own_site.change(change)
    for path in PATHS:
        assert warning in text(own_site.open(f"/{path}").select_one(".notice"))


@pytest.fixture
def empty_site(settings):
    with serving(settings) as site:
        yield site


def test_an_empty_install_says_what_is_loading(empty_site):
    for league in ("nba", "odi-women"):
        for path in set(PATHS) - {"health"}:
            page = empty_site.open(f"/{path}?league={league}")
            assert "A first run loads" in text(page)
            assert page.select("meta[http-equiv=refresh]")
            assert len(page.select(".state.waiting")) == len(default_leagues())

    empty_site.change(
        "insert into ingest.feeds (league, source, topic, last_error) values ('nba', 'espn', 'scores', '403')"
    )
    assert table(empty_site.open("/"), "feeds") == ["NBA | espn | scores | failing | never | – | 403"]


def test_a_league_that_is_not_rated_yet_counts_its_results(site):
    leagues = table(site.open("/?league=odi-men"), "publications")
    assert "Men's ODIs | waiting results loaded: 1 | never | –" in leagues


def test_a_date_before_the_first_table_links_to_it(site):
    assert site.open("/?date=1990-01-01").find("a", string="1 Dec 2023")["href"].endswith("date=2023-12-01")


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("/?league=nfl", 400, "There is no league 'nfl'"),
        (f"/?league={quote(SCRIPT)}", 400, SCRIPT),
        ("/?league=test-men&method=massey", 400, "test-men has no method 'massey'"),
        ("/?date=2024-02-30", 400, "date:"),
        ("/?date=0001-01-01", 400, "date:"),
        ("/?sort=team", 400, "sort:"),
        ("/accuracy?season=99999", 400, "season:"),
        ("/team?team=Celtcs", 400, "the nearest is BOS"),
        ("/team?team=%00", 400, "team:"),
        ("/team?league=test-men&team=Cote d'Ivoire", 404, "had no team"),
        ("/secrets.csv", 404, "There is no table 'secrets'"),
        ("/static/app.py", 404, "There is no file 'app.py'"),
    ],
)
def test_a_wrong_address_is_explained(site, address, status, message):
    assert message in text(site.open(address, status).select_one("[role=alert]"))


def test_the_page_outlives_its_connections(own_site):
    before = table(own_site.open("/"), "ranking")
    own_site.change("""
        select pg_terminate_backend(pid, 10000) from pg_stat_activity
        where datname = current_database() and usename = 'reporter'
    """)
    assert table(own_site.open("/"), "ranking") == before


def test_without_postgres_the_page_says_so_and_keeps_the_password(tmp_path):
    with page_alone(f"postgresql://reporter:hunter2@/rankings?host={tmp_path}", Settings()) as root:
        reply = requests.get(root)
    assert reply.status_code == 503
    assert "Cannot reach Postgres" in reply.text
    assert "hunter2" not in reply.text
