"""Tonight's rating, the week's change and the players, as a reporter reads them in small_world.sql."""

from datetime import date

import pytest

from ranking_core.jobs.operate.setup import open_database
from ranking_core.store.admin import migrations
from ranking_core.store.database import Database
from ranking_core.store.results.changes import EARLIEST_DAY
from ranking_core.urls import with_database

pytest_plugins = ["tests.small_world"]

FIRST, WEEK_BEFORE, TODAY = date(2023, 12, 1), date(2024, 1, 8), date(2024, 1, 15)
BEFORE_THE_UPGRADE = """
    insert into facts.leagues (league, title, sport, default_method, declaration_digest) values
    ('nba', 'NBA', 'basketball', 'power', 'old'), ('own', 'Own', 'generic', 'power', 'old');
    insert into facts.players (league, player_name) values ('nba', 'A');
    insert into results.player_values (league, player_id, as_of, team, minutes, value_points)
    values ('nba', 1, '2024-01-16', 'DAL', 34.126, 4.2);
    insert into results.ratings (league, method, as_of, team, rank, games, rating)
    values ('nba', 'power', '2024-01-15', 'DAL', 1, 1, 3), ('own', 'power', '2024-01-15', 'A', 1, 1, 0);
    insert into results.states values
    ('nba', 'power', 2024, ''), ('nba', 'elo', 2024, ''), ('own', 'power', 2024, '');
"""


@pytest.mark.parametrize("relation", ["latest", "history", "on_date('nba', '2024-02-01')"])
def test_tonights_rating_is_the_last_column(reporter, relation):
    [row] = reporter.dicts(f"select * from {relation} where league = 'nba' and team = 'DAL' and rating = 3")
    assert list(row.items())[-1] == ("tonight_rating", 2.6)


def test_any_other_rating_is_tonights_too(reporter):
    for relation in ("latest", "history"):
        assert (
            reporter.value(f"select count(*) from {relation} where tonight_rating is distinct from rating")
            == 1
        )


def test_a_change_is_against_the_table_that_stood_a_week_before(reporter):
    rows = reporter.rows("select * from rating_changes where league = 'nba' and team = 'DAL' order by as_of")
    assert [row[1:8] for row in rows] == [
        (FIRST, 1, "DAL", 5, None, None, None),
        (WEEK_BEFORE, 1, "DAL", 5.5, FIRST, 0, 0.5),
        (TODAY, 2, "DAL", 3, WEEK_BEFORE, -1, -2.5),
    ]
    assert rows[-1][8:] == pytest.approx((0.25, 0.5, -4.4, 1.15))
    assert reporter.column("select distinct league from rating_changes order by 1") == ["nba", "wnba"]


def test_the_players_are_those_of_each_leagues_newest_table(reporter):
    rows = reporter.rows("table players")
    assert [(row.league, row.rank) for row in rows] == [*(("nba", n) for n in range(1, 6)), ("wnba", 1)]
    assert rows[0] == (
        *("nba", TODAY, 1, 1, "Luka Dončić", "DAL", 6.2, 6.6, -0.4, 1.1, 34, 4.2),
        *("out", 0, None, date(2024, 1, 24), False),
    )
    assert sorted(reporter.rows("table player_values")) == sorted(
        reporter.rows(
            "select as_of, team, player_id, player_name, minutes, value_points, league from players"
        )
    )


@pytest.mark.parametrize(
    ("day", "dates"), [("2024-01-07", []), ("2024-01-14", [WEEK_BEFORE] * 2), ("2024-01-15", [TODAY] * 5)]
)
def test_the_players_on_a_date_are_those_of_the_table_that_stood(reporter, day, dates):
    assert reporter.column("select as_of from players_on_date('nba', %(day)s)", {"day": day}) == dates


def test_an_upgrade_keeps_what_was_published_and_has_basketball_rated_again(settings, database):
    database.execute("create database before_players")
    settings = settings.replace(database_url=with_database(database.url, "before_players"))
    with Database(settings.database_url) as old:
        migrations.migrate(old, through="0013_problems")
        old.execute(BEFORE_THE_UPGRADE)
        migrations.migrate(old)
        assert old.rows("select league, affects_from from results.changes") == [("nba", EARLIEST_DAY)]
    with open_database(settings) as new:
        states = new.rows("select league, method from results.states order by 1")
        assert states == [("nba", "elo"), ("own", "power")]
        assert new.rows("table rankings.player_values") == [
            (date(2024, 1, 16), "DAL", 1, "A", 34.13, 4.2, "nba")
        ]
        assert new.rows("table rankings.player_history") == []
        assert new.value("select tonight_rating from rankings.latest where league = 'nba'") == 3
        assert new.value("select game_minutes from rankings.leagues where league = 'nba'") == 48
