"""Each example report, against answers worked out by hand from small_world.sql."""

import re
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from ranking_core.store.database import Database

pytest_plugins = ["tests.small_world"]

ROOT = Path(__file__).parents[2]
REPORTS = ROOT / "sql/reports"
ANSWERS = {
    "against_the_spread": [
        ("IND", 2, 0, 0, 8.5),
        ("BOS", 1, 1, 0, 6),
        ("DAL", 0, 1, 1, -7.5),
        ("MIN", 0, 1, 1, -7),
    ],
    "biggest_movers": [("IND", 4, -1, -4), ("MIN", 3, 1, 3.5), ("BOS", 1, 1, 3), ("DAL", 2, -1, -2)],
    "cost_of_absences": [("DAL", 4.8, "Luka Dončić, =1+1, <script>alert(1)</script>", 4.4)],
    "cricket_head_to_head": [
        ("Australia", True, 2, 1, 0, date(2023, 2, 9)),
        ("Australia", False, 1, 0, 1, None),
    ],
    "expected_value": [
        (date(2024, 1, 15), "DAL", "BOS", 120, 0.48, 0.056, 2),  # 0.48 × 1.2 − 0.52
        (date(2024, 1, 15), "BOS", "DAL", -140, 0.52, -0.109, 2),  # 0.52 ÷ 1.4 − 0.48
    ],
    "four_factors": [("BOS", 0.563, 0.09, 0.25, 0.25), ("IND", 0.45, 0.112, 0.2, 0.1)],
    "luck": [("BOS", 2, 1.7, 0.3), ("IND", 1, 0.9, 0.1), ("DAL", 1, 1, 0), ("MIN", 0, 0.3, -0.3)],
    "method_correlation": [("elo", "power", 0.8)],
    "strength_of_schedule": [
        ("IND", 2, 5, 1, -3),
        ("MIN", 2, 5, 1, -7),
        ("BOS", 2, -5, 1, 3),
        ("DAL", 2, -5, 1, 7),
    ],
    "team_season": [
        (date(2024, 1, 8), "regular", "IND", True, 10, 2, 5, 1, 0),
        (date(2024, 1, 13), "regular", "MIN", False, 18, 2, 5, 2, 0),
    ],
    "title_odds": [
        ("BOS", 0.6, 0.45, 0.15, 2),
        ("MIN", 0.001, 0.1, -0.099, 2),
        ("DAL", 0.399, 0.45, -0.051, 2),
        ("IND", 0, None, None, 2),
    ],
    "upsets": [
        (date(2024, 1, 12), "IND", "DAL", 0.2),
        (date(2024, 1, 9), "DAL", "MIN", 0.6),
        (date(2024, 1, 13), "BOS", "MIN", 0.65),
        (date(2024, 1, 8), "BOS", "IND", 0.8),
    ],
}
every_report = pytest.mark.parametrize("path", sorted(REPORTS.glob("*.sql")), ids=lambda path: path.stem)


def answer(database, query):
    rows = database.rows(query)
    return [tuple(float(value) if isinstance(value, Decimal) else value for value in row) for row in rows]


@every_report
def test_a_report_gives_its_answer(reporter, path):
    assert answer(reporter, path.read_text()) == ANSWERS[path.stem]


def test_another_leagues_lines_change_no_answer(new_settings, small_world):
    with Database(new_settings(copy_of=small_world).database_url) as database:
        database.execute("""
            insert into facts.lines (
                league, game_id, game_date, home_team, away_team, is_closing,
                home_spread, home_moneyline, away_moneyline, source
            )
            select league, game_id, game_date, home_team, away_team, true, -3, -150, 130, source
            from facts.games where league = 'wnba'
        """)
        for name in ("against_the_spread", "expected_value"):
            assert answer(database, (REPORTS / f"{name}.sql").read_text()) == ANSWERS[name]


@every_report
def test_a_report_names_its_league_once(path):
    assert len(re.findall("'nba'|'test-men'", path.read_text())) == 1


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("team_season", [(date(2025, 6, 1), "regular", "IND", True, 10, 1, 6, 1, 0)]),
        ("cost_of_absences", [("DAL", None, "Satou Sabally", None)]),
        ("title_odds", [("DAL", 0.04, None, None, None)]),
        ("strength_of_schedule", [("IND", 1, 6, 0, None), ("MIN", 1, 2, 0, None)]),
    ],
)
def test_a_report_serves_another_league(reporter, name, rows):
    query = (REPORTS / f"{name}.sql").read_text().replace("'nba'", "'wnba'").replace("'BOS'", "'MIN'")
    assert answer(reporter, query) == rows


@every_report
def test_a_report_is_listed_in_the_docs(path):
    assert f"(../sql/reports/{path.name})" in (ROOT / "docs/queries.md").read_text()


def test_before_the_first_load_the_reports_are_empty(database):
    assert [row for path in REPORTS.glob("*.sql") for row in database.rows(path.read_text())] == []
