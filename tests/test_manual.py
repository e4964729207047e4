"""The manual's links lead somewhere, and its examples of extending the service work."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from ranking_core import sources
from ranking_core.demo import Reply
from tests.edge import scrape_night

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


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


def test_a_source_is_one_module_and_one_line(monkeypatch, new_settings, mirror, rows, tmp_path):
    name = "ranking_core.sources.odds.bookmaker"
    monkeypatch.setitem(sys.modules, name, ModuleType(name))
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/contributing.md").read_text(), re.DOTALL)
    exec(examples[1], vars(sys.modules[name]))
    monkeypatch.setitem(sources.SOURCES, "bookmaker", "odds")
    declaration = 'sport = "basketball"\nteams = ["Celtics"]\n[sources.bookmaker]\ntopics = ["futures"]'
    (tmp_path / "mine.toml").write_text(declaration)
    mirror.intercept = lambda _request, _reply: Reply(body=b'{"Celtics": 300}')
    own = {"sources": ("bookmaker",), "league_entries": (str(tmp_path / "mine.toml"),)}
    settings = new_settings(mirror=mirror.url, **own)
    scrape_night(settings, "futures", mirror.today)
    futures = rows(settings, "select league, team, title_odds, source from rankings.futures")
    assert futures == [("mine", "Celtics", 300, "bookmaker")]
