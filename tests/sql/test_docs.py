"""What the docs say about the schema is true."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from ranking_core.store.published import lookups
from tests.edge import reporter_url

pytest_plugins = ["tests.small_world"]

ROOT = Path(__file__).parents[2]


def blocks(language, *pages):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in pages
        for number, block in enumerate(
            re.findall(rf"^ *```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.M | re.S), 1
        )
    ]


def test_every_relation_states_its_grain_and_every_column_its_meaning(database):
    relations = lookups.relations(database)
    assert {"latest", "on_date(league, day, method)"} < {relation.name for relation in relations}
    assert [name for name, comment, _ in relations if not (comment or "").startswith("One row")] == []
    assert [(name, column) for name, _, columns in relations for column, _, text in columns if not text] == []


def test_the_table_reference_is_up_to_date(rankings, settings):
    written = (ROOT / "docs/tables.md").read_text(encoding="utf-8")
    assert written == rankings(settings, "tables").stdout, "Run `rankings tables > docs/tables.md`."


@pytest.mark.parametrize("query", blocks("sql", ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))))
def test_a_query_in_the_docs_runs_as_reporter(reporter, query):
    with reporter.connection.cursor() as cursor:
        cursor.execute(query)
        assert cursor.description


def test_the_example_of_past_names_keeps_to_its_league_and_date(reporter):
    [query] = [
        block.values[0] for block in blocks("sql", ROOT / "docs/queries.md") if "teams" in block.values[0]
    ]
    rows = reporter.rows(query.replace("2005-01-15", "2024-01-15"))
    assert [row.team_name for row in rows][:2] == ["Boston Celtics", "Dallas Mavericks"]
    assert len(rows) == 4


@pytest.mark.parametrize("program", blocks("python", ROOT / "docs/queries.md"))
def test_the_pandas_example_reads_the_rankings(small_world, program):
    environment = {"RANKINGS_REPORTER_URL": reporter_url(small_world)}
    result = subprocess.run(
        [sys.executable, "-W", "error", "-c", program], env=environment, capture_output=True, text=True
    )
    assert re.search(r"2024-01-15 +7.0 +3.0 +-7.0 +-3.0", result.stdout), result.stderr


def test_a_report_runs_from_the_command_line(small_world):
    command = "rankings sql --csv < sql/reports/upsets.sql"
    assert command in (ROOT / "docs/queries.md").read_text()
    environment = small_world.as_environment() | {"PATH": str(Path(sys.executable).parent)}
    output = subprocess.check_output(command, shell=True, cwd=ROOT, env=environment, text=True)
    assert output.splitlines()[:2] == [
        "game_date,winner,loser,winner_probability",
        "2024-01-12,IND,DAL,0.200",
    ]
