"""Databases that hold small_world.sql."""

from datetime import date
from pathlib import Path

import pytest

from ranking_core.jobs.operate.setup import open_database
from ranking_core.store.database import Database
from ranking_core.store.results.scorecard import refresh_scorecard
from tests.edge import reporter_url


@pytest.fixture(scope="session")
def small_world(new_settings, tmp_path_factory):
    """To write, use `new_settings(copy_of=small_world)`."""
    own_league = tmp_path_factory.mktemp("leagues") / "stars.toml"
    own_league.write_text('title = "Ligue des Étoiles"', encoding="utf-8")
    settings = new_settings(league_entries=("default", "wnba", "ipl", str(own_league)))
    with open_database(settings) as database, database.transaction():
        database.execute(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
        for name in ("nba", "wnba", "stars"):
            refresh_scorecard(database, settings.league(name), date(2023, 1, 1), date(2024, 1, 15))
    return settings


@pytest.fixture(scope="module")
def reporter(new_settings, small_world):
    with Database(reporter_url(new_settings(copy_of=small_world))) as database:
        yield database
