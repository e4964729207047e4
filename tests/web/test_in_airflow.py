"""The page inside the demo's Airflow, as a reader with a browser meets it."""

import re
import subprocess
import sys
from contextlib import closing

import pytest
import requests
from playwright.sync_api import expect

from ranking_core.leagues import default_leagues
from ranking_core.store.published import reports
from ranking_core.web.app import STATIC_FILES, create_app
from ranking_core.web.views import VIEWS

pytestmark = [pytest.mark.drill, pytest.mark.xdist_group("demo")]

WIDE, PHONE = {"width": 1400, "height": 900}, {"width": 390, "height": 800}


def log_in(page, service):
    page.locator("input[name=username]").fill("viewer")
    page.locator("input[name=password]").fill(service.passwords["viewer"])
    page.keyboard.press("Enter")


def open_view(frame, name):
    tab = frame.get_by_role("navigation", name="Views").get_by_role("link", name=name)
    tab.wait_for()
    with tab.page.expect_event("framenavigated", lambda navigated: navigated.parent_frame) as navigation:
        tab.click()
    navigation.value.wait_for_load_state()
    expect(frame.locator("[aria-current=page]")).to_have_text(name.capitalize())


@pytest.fixture(scope="module")
def airflow(demo_service, new_page):
    page = new_page()
    page.goto(demo_service.url)
    log_in(page, demo_service)
    page.get_by_role("link", name="Rankings", exact=True).click()
    return page


@pytest.fixture
def frame(airflow):
    airflow.set_viewport_size(WIDE)
    airflow.emulate_media(color_scheme="light")
    frame = airflow.frame_locator("iframe")
    open_view(frame, "rankings")
    return frame


def test_every_route_refuses_a_request_without_a_login(demo_service):
    names = {"/{name}.csv": reports.NAMES, "/static/{name}": STATIC_FILES}
    routes = [route.path for route in create_app(str, default_leagues()).routes]
    paths = [route.format(name=name) for route in routes for name in names.get(route, [""])]
    assert len(paths) == len(VIEWS) + len(reports.NAMES) + len(STATIC_FILES)
    login = {"Authorization": f"Bearer {demo_service.token('viewer')}"}
    for path in paths:
        address = f"{demo_service.url}/rankings{path}"
        assert requests.get(address).status_code == 401, path
        assert requests.get(address, headers={"Authorization": "Bearer wrong"}).status_code == 403, path
        assert requests.get(address, headers=login).status_code == 200, path


def test_every_view_is_drawn_and_flagged_and_fits_a_phone(airflow, frame):
    for view in VIEWS:
        airflow.set_viewport_size(WIDE)
        open_view(frame, view.name)
        expect(frame.locator(".notice").first).to_contain_text("Simulated")
        expect(frame.locator(".chart:not(:has(.scatterlayer .trace))")).to_have_count(0)
        expect(airflow).to_have_url(re.compile(rf"/rankings/{view.path}\?league=nba"))
        airflow.set_viewport_size(PHONE)
        assert frame.locator("html").evaluate("root => root.scrollWidth <= root.clientWidth"), view.name


def test_the_ranking_is_the_published_one(demo_service, frame):
    latest = demo_service.rows("select team_name from latest where league = 'nba' order by rank, team")
    assert len(latest) == 30
    expect(frame.locator("tbody th")).to_have_text([row.team_name for row in latest])


@pytest.mark.parametrize("league", default_leagues(), ids=lambda league: league.name)
def test_every_view_of_every_league_and_method_answers(demo_service, league):
    login = {"Authorization": f"Bearer {demo_service.token('viewer')}"}
    choices = [(view.path, None) for view in VIEWS] + [("", method) for method in league.methods]
    for path, method in choices:
        query = {"league": league.name, "method": method}
        reply = requests.get(f"{demo_service.url}/rankings/{path}", query, headers=login)
        assert reply.status_code == 200, reply.url
        assert "Simulated" in reply.text


def test_a_view_comes_back_from_airflows_address(airflow, frame):
    open_view(frame, "team")
    frame.get_by_role("combobox", name="Team").select_option("MIA")
    frame.get_by_role("button", name="Show").click()
    expect(airflow).to_have_url(re.compile("team=MIA"))
    airflow.reload()
    expect(frame.locator("h1")).to_have_text("Miami Heat")


def test_the_page_and_its_charts_follow_airflows_theme(airflow, frame):
    open_view(frame, "team")
    line = frame.locator(".scatterlayer .js-line").nth(2)
    expect(frame.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(line).to_have_css("stroke", "rgb(23, 102, 194)")
    airflow.emulate_media(color_scheme="dark")
    expect(frame.locator("body")).to_have_css("background-color", "rgb(22, 29, 45)")
    expect(line).to_have_css("stroke", "rgb(90, 165, 247)")


def test_a_table_downloads_and_its_sql_is_copied(airflow, demo_service, frame):
    with airflow.expect_download() as download:
        frame.get_by_role("link", name="Download CSV").click()
    assert download.value.suggested_filename.startswith("simulated-nba-ranking-")
    assert len(download.value.path().read_text().splitlines()) == 31

    frame.get_by_text("SQL", exact=True).click()
    frame.get_by_role("button", name="Copy").click()
    expect(frame.get_by_role("button", name="Copied")).to_be_visible()
    assert len(demo_service.rows(airflow.evaluate("navigator.clipboard.readText()"))) == 30


def test_a_shared_address_leads_through_the_login_to_its_view(demo_service, new_page):
    with closing(new_page()) as page:
        page.goto(f"{demo_service.url}/rankings/methods?league=odi-men&method=icc")
        page.get_by_role("link", name="Log in to Airflow").click()
        log_in(page, demo_service)
        expect(page.locator("[aria-sort]")).to_have_text("icc")


def test_the_benchmark_times_each_view(demo_service):
    options = demo_service.installation.options | {"cwd": None}
    options["env"] = options["env"] | {"RANKINGS_DEMO": "true"}
    output = subprocess.check_output(
        [sys.executable, "-m", "benchmarks.page", "--running", "--repeats=1"], **options
    )
    assert output.count(" ms ") == 1 + 2 * len(VIEWS)
