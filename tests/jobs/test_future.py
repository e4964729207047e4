"""No job stands on a day to come, and an upgrade takes back what one once wrote."""

from datetime import date, datetime, timedelta
from uuid import uuid4

import psycopg2
import pytest
from typer.main import get_command
from typer.testing import CliRunner

from ranking_core.cli.main import app
from ranking_core.errors import InputError
from ranking_core.jobs.clock import Clock, day_of, real_today
from ranking_core.store.admin import migrations
from ranking_core.store.database import Database
from ranking_core.urls import with_database
from tests import edge
from tests.known_leagues import NBA

FAR = date(2999, 1, 1)
DATE_OPTIONS = [
    (name, parameter.opts[0])
    for name, command in get_command(app).commands.items()
    for parameter in command.params
    if parameter.metavar == "DATE"
]

VOCABULARY = """
    insert into facts.leagues (league, title, sport, default_method)
    values ('nba', 'NBA', 'basketball', 'elo');
    insert into facts.players (league, player_name) values ('nba', 'A');
"""
A_NIGHT = """
    insert into facts.games (
        league, game_id, season, game_date, stage, status, home_team, away_team, is_neutral,
        home_score, away_score, source
    ) values ('nba', %(id)s, 2023, %(day)s, 'regular', 'final', 'GSW', 'BKN', false, 101, 99, %(source)s);
    insert into facts.box_scores (league, game_id, team, points, source)
    values ('nba', %(id)s, 'GSW', 101, %(source)s);
    insert into facts.futures (league, date, team, title_odds, source)
    values ('nba', %(day)s, 'GSW', 650, %(source)s);
    insert into facts.absences (league, date, team, player_name, name_key, status, source)
    values ('nba', %(day)s, 'GSW', 'A', 'a', 'out', %(source)s);
    insert into ingest.pages values ('scores', %(id)s, %(day)s);
    insert into ingest.replies (league, source, topic, url, page, fetched_at, sha256, body_gzip)
    values ('nba', 'espn', 'futures', %(id)s, '{}', %(day)s + time '12:00', '', '');
    insert into results.ratings (league, method, as_of, team, rank, games, rating)
    values ('nba', 'elo', %(day)s, 'GSW', 1, 1, 0);
    insert into results.parameters values ('nba', 'elo', %(day)s, 'k', 20, 'refit');
    insert into results.live_predictions (
        league, method, game_date, game_id, as_of, home_team, away_team,
        home_win_probability, draw_probability, made_at
    ) values ('nba', 'elo', %(day)s, %(id)s, %(day)s, 'GSW', 'BKN', 0.6, 0, %(day)s);
"""
WHAT_STUCK = """
    insert into results.publications values ('nba', '2999-01-01', '2022-12-20 12:00Z', null);
    insert into results.changes (league, affects_from) values ('nba', '2999-01-02');
    insert into ingest.feeds (league, source, topic, last_success, last_read_on)
    values ('nba', 'espn', 'scores', '2022-12-20 12:00Z', '2999-01-01');
"""


@pytest.mark.parametrize(("command", "option"), DATE_OPTIONS)
def test_every_date_option_refuses_tomorrow_in_the_demo_too(command, option, tmp_path):
    environment = {"RANKINGS_HOME": str(tmp_path), "RANKINGS_DEMO": "true"}
    tomorrow = str(real_today() + timedelta(days=1))
    error = CliRunner().invoke(app, [command, option, tomorrow], env=environment).exception
    assert isinstance(error, InputError)
    assert str(error).startswith(f"{tomorrow} is in the future")
    assert not list(tmp_path.iterdir())


def test_every_job_refuses_a_day_to_come(settings):
    for job in (
        lambda: Clock(FAR),
        lambda: edge.read_status(settings.replace(today=FAR)),
        lambda: edge.run_night(settings, [NBA], FAR),
        lambda: edge.scrape_span(settings, [NBA], date(2022, 1, 1), FAR),
        lambda: edge.backtest(settings, NBA, None, FAR, None, None),
        lambda: edge.compute_ranking(settings, NBA, "elo", FAR, None, ()),
        lambda: edge.predict_game(settings, NBA, "BOS", "NYK", None, False, (), FAR),
    ):
        with pytest.raises(InputError, match=r"2999-01-01,? is in the future"):
            job()


def test_an_upgrade_takes_back_a_slip_and_keeps_the_past_and_what_was_imported(database):
    past, imported = date(2022, 12, 14), date(2998, 1, 1)
    database.execute(f"create database {(name := f'slip_{uuid4().hex}')}")
    with Database(with_database(database.url, name)) as old:
        migrations.migrate(old, through="0010_leagues")
        old.execute(VOCABULARY + WHAT_STUCK)
        for day, source in ((past, "espn"), (imported, "import"), (FAR, "espn")):
            old.execute(A_NIGHT, {"id": str(day), "day": day, "source": source})
        migrations.migrate(old, through="0013_problems")

        expected = {
            "game_date from facts.games where status = 'final'": [past, imported],
            "game_date from facts.games where status = 'scheduled'": [FAR],
            "game_id::date from facts.box_scores": [past, imported],
            "date from facts.futures": [past, imported],
            "date from facts.absences": [past, imported],
            "read_on from ingest.pages": [past],
            "fetched_at::date from ingest.replies": [past],
            "last_read_on from ingest.feeds": [date(2022, 12, 20)],
            "as_of from results.ratings": [past],
            "as_of from results.live_predictions": [past],
            "fitted_through from results.parameters": [past],
            "as_of from results.publications": [date(2022, 12, 20)],
            "affects_from from results.changes": [past],
        }
        assert {query: old.column(f"select {query} order by 1") for query in expected} == expected
        with pytest.raises(psycopg2.Error, match="track record"):
            old.execute("delete from results.live_predictions")


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        ("2022-12-15T00:00Z", 15),
        ("2022-12-15T02:00Z", 14),
        ("2022-12-15T18:15-05:00", 15),
        ("2022-12-16T04:59Z", 15),
    ],
)
def test_a_logical_date_is_new_yorks_unless_it_is_a_bare_date(moment, day):
    assert day_of(datetime.fromisoformat(moment)) == date(2022, 12, day)
