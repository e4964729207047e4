"""The slate of small_world.sql, on the page and on the command line."""

import csv
import json
from io import StringIO

import pytest

from tests.web.site import SCRIPT, table, text

pytest_plugins = ["tests.small_world"]

OLD = "update facts.quotes set (quoted_at, seen_at) = ('2024-01-12 10:00Z', '2024-01-12 10:00Z')"


def test_a_game_has_its_prices_its_edges_and_who_is_out(site):
    page = site.open("/slate")
    assert table(page, "slate")[:3] == [
        "Spread | +0.5 | +2.0 | +3.0 | DAL 1.5 | 54% (50%)",
        "Total | – | 226.5 | −3.5 | – | –",
        "Moneyline | +108 | +120 | DAL 4.2% | 48%",
    ]
    card = page.select_one("#slate article")
    assert text(card.h3) == f"Celtics at Mavericks {SCRIPT}, 2 h old"
    assert text(card.p) == "DAL Luka Dončić (back 24 Jan), =1+1 (questionable)"
    assert not card.select("script")
    assert site.download("/slate.csv")[1]["bookmaker"] == "'=1+1"


def test_the_ledger_keeps_live_forecasts_apart(site):
    rows = table(site.open("/slate"), "ledger")
    assert rows[:2] == ["Live forecasts, at the closing line", "Spread, any | 1 | 100.0% | +0.9 | +90.9% | –"]
    assert rows[rows.index("Replayed forecasts, at the closing line") + 1].startswith("Spread, any | 5 |")


def test_an_old_price_is_not_the_markets_view_in_any_view(own_site):
    own_site.change(OLD)
    page = own_site.open("/slate")
    assert table(page, "slate")[0] == "Spread | +0.5 | – | – | – | –"
    assert text(page.select_one(".price")).endswith("too old: 3 days")
    assert "48% | −0.5 | too old: 3 days |" in table(own_site.open("/games"), "coming_games")[1]


def test_the_slate_fits_a_phone(site, new_page):
    page = new_page()
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{site.root}/slate")
    overflow = "(parts) => parts.map((part) => part.scrollWidth - part.clientWidth)"
    assert set(page.eval_on_selector_all("html, header nav, article, .scroll", overflow)) == {0}


def test_the_command_prints_the_first_day_and_gives_the_week_as_data(site, rankings):
    lines = [" ".join(line.split()) for line in rankings(site.settings, "slate").stdout.splitlines()]
    assert f"BOS at DAL 2024-01-15 48.0% +108 +120 +4.2% {SCRIPT} 2 h old" in lines
    assert not any("MIN" in line for line in lines)
    week = rankings(site.settings, "slate", "--format", "csv", "--sort", "edge").stdout
    assert [row["bookmaker"] for row in csv.DictReader(StringIO(week))] == ["'=1+1", SCRIPT]
    other = rankings(site.settings, "slate", "--league", "wnba", "--as-of", "2024-01-12", "--format", "json")
    assert [game["game_id"] for game in json.loads(other.stdout)] == ["w2"]


def test_the_command_prints_the_ledger(site, rankings):
    output = rankings(site.settings, "ledger", "--season", "2024").stdout
    assert output.index("Live forecasts at the closing line") < output.index("Replayed forecasts at the")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("slate", "--league", "test-men"), "only basketball leagues"),
        (("slate", "--method", "massey"), "no forecasts by massey as of 2024-01-15"),
        (("ledger", "--league", "wnba"), "no finished game with both a forecast and a price"),
    ],
)
def test_a_command_says_what_it_lacks(site, rankings, arguments, message):
    assert message in rankings(site.settings, *arguments, status=1).stderr
