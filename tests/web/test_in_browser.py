"""What only a browser can tell about small_world.sql."""

import pytest
from playwright.sync_api import expect

from tests.web.site import SCRIPT

pytest_plugins = ["tests.small_world"]


def tab_to(page, control):
    for _ in range(60):
        page.keyboard.press("Tab")
        if control.evaluate("element => element === document.activeElement"):
            return expect(control).to_have_css("outline-style", "solid")
    pytest.fail(f"The Tab key never reaches {control}")


def test_a_team_or_player_named_as_a_script_stays_text(new_page, site):
    """`new_page` fails on any dialog."""
    page = new_page()
    page.goto(f"{site.root}/?league=test-men")
    page.get_by_role("link", name=SCRIPT).click()
    expect(page.locator("h1")).to_have_text(SCRIPT)
    expect(page.locator("#team_history pre")).to_contain_text(f"team = '{SCRIPT}'")
    page.get_by_role("link", name="=1+1").click()
    expect(page.locator("h1")).to_have_text("=1+1")
    page.goto(f"{site.root}/team?team=DAL")
    expect(page.locator("#team_absences tbody th")).to_have_text(["Luka Dončić", "=1+1", SCRIPT])


def test_the_keyboard_alone_changes_the_method_and_opens_the_sql(new_page, site):
    page = new_page()
    page.goto(site.root)
    tab_to(page, page.get_by_label("Method"))
    page.keyboard.type("elo")
    tab_to(page, page.get_by_role("button", name="Show"))
    page.keyboard.press("Enter")
    expect(page.locator(".heading p")).to_contain_text("By elo")

    tab_to(page, page.get_by_role("link", name="Skip to the content"))
    page.keyboard.press("Enter")
    tab_to(page, page.locator("summary"))
    page.keyboard.press("Enter")
    expect(page.locator("pre")).to_be_visible()


def test_names_written_from_right_to_left_leave_the_home_side_on_the_left(new_page, own_site):
    own_site.change("update facts.games set home_team = 'מכבי' where game_id = 's3'")
    page = new_page()
    page.goto(f"{own_site.root}/games?league=stars")
    home, away = (page.locator("#fixtures").get_by_role("link", name=name) for name in ("מכבי", "الأهلي"))
    assert home.bounding_box()["x"] < away.bounding_box()["x"]
