"""From a method's players and running totals to the published tables, with a very simple method."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from ranking_core.jobs.publish.checks import CheckError
from ranking_core.leagues.evidence import as_days
from ranking_core.methods.basketball import power
from ranking_core.methods.core.method import Forecasts, Method, Ratings
from ranking_core.store.database import Database
from tests.edge import rate_span
from tests.known_leagues import NBA

pytest_plugins = ["tests.small_world"]

TODAY = date(2024, 1, 15)
TABLE_DAYS = [date(2023, 4, 10), *(date(2024, 1, day) for day in (9, 10, 13, 14))]
EVERYTHING = "select * from rankings.player_history where league = 'nba' order by as_of, player_id"


def rate(evidence, days, _parameters, _state):
    """A team's rating, and each of Dallas's players', grows with the number of games played."""
    played = np.searchsorted(as_days(evidence.played["counts_from"]), days, side="right")
    rating = np.arange(len(evidence.teams)) + played[:, None] / 2
    shares = {"results_points": 0.5, "market_points": 0.25, "injuries_points": -0.5, "roster_points": 0.75}
    roster = pd.DataFrame(
        {
            "player": [5, 2, 1],
            "team": evidence.teams.index("DAL"),
            "rating": [1.004, 0.996, -2.0],
            "offence": [0.506, 0.5, -1.0],
            "rating_sd": 1.234,
            "minutes": 30.0,
            "value_points": 2.0,
            "status": ["out", None, "out"],
            "play_probability": [0, 0.9126, 0],
            "availability": [0.4, 0.9, 0],
            "return_date": pd.to_datetime(["2024-02-01", None, None]),
            "is_out_for_season": [False, False, True],
        }
    )
    players = roster.merge(pd.DataFrame({"day": range(len(days))}), how="cross")
    players["rating"] += played[players["day"]]
    return Ratings(
        rating=rating,
        games=np.zeros(rating.shape, int),
        is_ranked=np.ones(rating.shape, bool),
        forecast=lambda games: Forecasts(np.full(len(games.day), 0.5), np.zeros(len(games.day))),
        details={"tonight_rating": rating - 1, **{name: share * rating for name, share in shares.items()}},
        players=players.assign(defence=players["rating"] - players["offence"]),
    )


@pytest.fixture
def settings(new_settings, small_world):
    return new_settings(copy_of=small_world)


@pytest.fixture
def publish(settings, monkeypatch):
    def run(first=date(2023, 1, 1), last=TODAY, change=lambda ratings: ratings):
        method = Method(
            lambda *inputs: change(rate(*inputs)),
            NBA.constants.get("power", {}),
            lambda _, parameters: parameters,
        )
        monkeypatch.setattr(power, "METHOD", method)
        rate_span(settings, NBA, first, last, ["power"])

    monkeypatch.setattr("ranking_core.jobs.publish.raters.read_fits", lambda *_: {})
    return run


def test_the_days_of_tables_get_rounded_players_tonights_rating_and_the_changes(settings, publish, rows):
    publish()
    assert sorted({row[1] for row in rows(settings, EVERYTHING)}) == TABLE_DAYS
    assert [row[2:] for row in rows(settings, "select * from rankings.players where league = 'nba'")] == [
        (1, 2, "=1+1", "DAL", 5, 0.5, 4.5, 1.23, 30, 2, None, 0.913, 0.9, None, False),
        (1, 5, "Kyrie Irving", "DAL", 5, 0.51, 4.49, 1.23, 30, 2, "out", 0, 0.4, date(2024, 2, 1), False),
        (3, 1, "Luka Dončić", "DAL", 2, -1, 3, 1.23, 30, 2, "out", 0, 0, None, True),
    ]
    assert rows(
        settings, "select distinct rating - tonight_rating from rankings.on_date('nba', 'today')"
    ) == [(1,)]
    changes = """
        select distinct compared_with, rating_change, results, market, injuries, roster
        from rankings.rating_changes where league = 'nba' and as_of = '2024-01-14'
    """
    assert rows(settings, changes) == [(TABLE_DAYS[0], 1.5, 0.75, 0.375, -0.75, 1.125)]


def test_nights_write_what_a_replay_does_and_touch_nothing_else(settings, publish, rows):
    publish(last=date(2024, 1, 11))
    for night in (date(2024, 1, 12) + timedelta(days) for days in range(4)):
        publish(night, night)
    nightly = rows(settings, EVERYTHING)
    publish()
    rate_span(settings, NBA, date(2024, 1, 1), TODAY, ["elo"])
    assert rows(settings, EVERYTHING) == nightly
    assert rows(settings, "select player_id from rankings.players where league = 'wnba'") == [(3,)]


def test_a_game_that_is_taken_back_takes_its_days_players_with_it(settings, publish, rows):
    publish()
    with Database(settings.database_url) as database:
        database.execute("delete from facts.games where game_id = 'g4'")
    publish(date(2024, 1, 13))
    newest = "select distinct as_of from rankings.player_values where league = 'nba'"
    assert rows(settings, newest) == [(TABLE_DAYS[-2],)]


def test_a_failed_check_keeps_the_last_players(settings, publish, rows):
    before = rows(settings, EVERYTHING)
    for cause, change in {
        "not finite": lambda ratings: replace(ratings, players=ratings.players.assign(rating_sd=np.nan)),
        "twice": lambda ratings: replace(ratings, players=ratings.players.assign(player=1)),
        "do not add up": lambda ratings: replace(ratings, rating=ratings.rating + 0.01),
    }.items():
        with pytest.raises(CheckError, match=cause):
            publish(change=change)
    assert rows(settings, EVERYTHING) == before
