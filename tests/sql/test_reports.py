"""Each example report, against answers worked out by hand from small_world.sql."""

from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

pytest_plugins = ["tests.small_world"]

ROOT = Path(__file__).parents[2]
REPORTS = ROOT / "sql/reports"
ANSWERS = {
    "against_the_spread": [
        ("DET", 2, 0, 0, 8.5),
        ("BOS", 1, 1, 0, 6),
        ("DEN", 0, 1, 1, -7.5),
        ("MIA", 0, 1, 1, -7),
    ],
    "biggest_movers": [("DET", 4, -1, -4), ("MIA", 3, 1, 3.5), ("BOS", 1, 1, 3), ("DEN", 2, -1, -2)],
    "cost_of_absences": [("DEN", 4.4, "Nikola Jokić, =1+1, <script>alert(1)</script>")],
    "cricket_head_to_head": [
        ("Australia", True, 2, 1, 0, date(2023, 2, 9)),
        ("Australia", False, 1, 0, 1, None),
    ],
    "expected_value": [
        (date(2024, 1, 15), "DEN", "BOS", 120, 0.48, 0.056),  # 0.48 × 1.2 − 0.52
        (date(2024, 1, 15), "BOS", "DEN", -140, 0.52, -0.109),  # 0.52 ÷ 1.4 − 0.48
    ],
    "four_factors": [("BOS", 0.563, 0.09, 0.25, 0.25), ("DET", 0.45, 0.112, 0.2, 0.1)],
    "luck": [("BOS", 2, 1.7, 0.3), ("DET", 1, 0.9, 0.1), ("DEN", 1, 1, 0), ("MIA", 0, 0.3, -0.3)],
    "method_correlation": [("elo", "power", 0.8)],
    "strength_of_schedule": [
        ("DET", 2, 5, 1, -3),
        ("MIA", 2, 5, 1, -7),
        ("BOS", 2, -5, 1, 3),
        ("DEN", 2, -5, 1, 7),
    ],
    "team_season": [
        (date(2024, 1, 8), "regular", "DET", True, 10, 2, 5, 1, 0),
        (date(2024, 1, 13), "regular", "MIA", False, 18, 2, 5, 2, 0),
    ],
    "title_odds": [
        ("BOS", 0.6, 0.45, 0.15),
        ("MIA", 0.001, 0.1, -0.099),
        ("DEN", 0.399, 0.45, -0.051),
        ("DET", 0, None, None),
    ],
    "upsets": [
        (date(2024, 1, 12), "DET", "DEN", 0.2),
        (date(2024, 1, 9), "DEN", "MIA", 0.6),
        (date(2024, 1, 13), "BOS", "MIA", 0.65),
        (date(2024, 1, 8), "BOS", "DET", 0.8),
    ],
}
every_report = pytest.mark.parametrize("path", sorted(REPORTS.glob("*.sql")), ids=lambda path: path.stem)


@every_report
def test_a_report_gives_its_answer(reporter, path):
    rows = reporter.rows(path.read_text())
    plain = [tuple(float(value) if isinstance(value, Decimal) else value for value in row) for row in rows]
    assert plain == ANSWERS[path.stem]


@every_report
def test_a_report_is_listed_in_the_docs(path):
    assert f"(../sql/reports/{path.name})" in (ROOT / "docs/queries.md").read_text()


def test_before_the_first_load_the_reports_are_empty(database):
    assert [row for path in REPORTS.glob("*.sql") for row in database.rows(path.read_text())] == []
