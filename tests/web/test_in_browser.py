"""What only a browser can tell about small_world.sql."""

import pytest
from playwright.sync_api import expect

from benchmarks.page import page_alone
from tests.edge import reporter_url

pytest_plugins = ["tests.small_world"]

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def root(new_settings, small_world):
    with page_alone(reporter_url(new_settings(copy_of=small_world))) as root:
        yield root


def tab_to(page, control):
    for _ in range(60):
        page.keyboard.press("Tab")
        if control.evaluate("element => element === document.activeElement"):
            return expect(control).to_have_css("outline-style", "solid")
    pytest.fail(f"The Tab key never reaches {control}")


def test_a_team_or_player_named_as_a_script_stays_text(new_page, root):
    """`new_page` fails on any dialog."""
    page = new_page()
    page.goto(f"{root}/?league=test-men")
    page.get_by_role("link", name=SCRIPT).click()
    expect(page.locator("h1")).to_have_text(SCRIPT)
    expect(page.locator("#team_history pre")).to_contain_text(f"team = '{SCRIPT}'")
    page.get_by_role("link", name="=1+1").click()
    expect(page.locator("h1")).to_have_text("=1+1")
    page.goto(f"{root}/team?team=DEN")
    expect(page.locator("#team_absences tbody th")).to_have_text(["Nikola Jokić", "=1+1", SCRIPT])


def test_the_keyboard_alone_changes_the_method_and_opens_the_sql(new_page, root):
    page = new_page()
    page.goto(root)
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
