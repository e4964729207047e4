"""The manual's links lead somewhere, and its examples of extending the service work."""

import re
import sys
from datetime import date
from pathlib import Path
from types import ModuleType

import pytest

from ranking_core import leagues, sources
from ranking_core.demo import Reply
from tests.edge import rate_span, scrape_night

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture
def install(monkeypatch):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/contributing.md").read_text(), re.DOTALL)

    def as_module(name, number):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))
        exec(examples[number], vars(sys.modules[name]))

    return as_module


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[2:] if f"docs/{page.name}" not in readme] == []


def test_a_method_is_one_module_and_one_line(install, monkeypatch, new_settings, simulated, rows):
    install("ranking_core.methods.nba.margin", 0)
    monkeypatch.setitem(leagues.METHODS, "nba", (*leagues.METHODS["nba"], "margin"))
    settings = new_settings(copy_of=simulated)
    rate_span(settings, leagues.NBA, last=date(2021, 12, 1), methods=["margin"])
    means = """
        select own.team, avg(own.points - other.points)::float8
        from rankings.box_scores as own
        inner join rankings.box_scores as other on (other.game_id, other.team) = (own.game_id, own.opponent)
        where own.game_date < '2021-12-01'
        group by own.team
    """
    table = rows(settings, "select team, rating from rankings.on_date('nba', '2021-12-01', 'margin')")
    assert dict(table) == pytest.approx(dict(rows(settings, means)))
    assert rows(settings, "select accuracy > 0.5 from rankings.scorecard where method = 'margin'") == [
        (True,)
    ]


def test_a_source_is_one_module_and_one_line(install, monkeypatch, new_settings, mirror, rows):
    install("ranking_core.sources.bookmaker", 1)
    monkeypatch.setattr(sources, "SOURCES", (*sources.SOURCES, "bookmaker"))
    mirror.intercept = lambda _request, _reply: Reply(body=b'{"Celtics": 300}')
    settings = new_settings(mirror=mirror.url, sources=("bookmaker",))
    scrape_night(settings, "futures", mirror.today)
    assert rows(settings, "select team, title_odds, source from rankings.futures") == [
        ("BOS", 300, "bookmaker")
    ]
