"""Publishing, for every method: the as-of rule, replays, corrections, the track record and the checks."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
import psycopg2
import pytest

from ranking_core.jobs.publish.checks import CheckError
from ranking_core.methods.basketball import power
from ranking_core.methods.generic import elo
from ranking_core.store.database import Database
from ranking_core.store.results.changes import mark_changed
from tests.edge import rate_night, rate_span, read_status
from tests.known_leagues import LEAGUES, NBA

DAY = date(2023, 1, 10)
ODI = LEAGUES["odi-men"]
RESULTS = (
    "select * from results.ratings where as_of between %(first)s and %(last)s order by 1, 2, 3, 4",
    "select * from results.predictions where game_date between %(first)s and %(last)s order by 1, 2, 3, 4",
    "select * from results.player_ratings where as_of between %(first)s and %(last)s order by 1, 2, 3",
)
# Every result from a day on is turned round, every line and box score changed, and later reports replaced.
REWRITE_THE_FUTURE = """
    update facts.games set home_score = away_score + 9, away_score = home_score - 30
    where game_date >= %(day)s and away_score + 9 <> home_score - 30;
    update facts.box_scores
    set turnovers = turnovers / 2, offensive_rebounds = 1, threes_attempted = threes_attempted + 9
    where game_id >= %(day)s::text;
    update facts.player_box_scores set minutes = 48 - minutes / 2, plus_minus = -plus_minus, steals = 9
    where game_id >= %(day)s::text;
    update facts.lines set home_spread = -home_spread, total = total - 30, home_moneyline = -home_moneyline
    where game_date >= %(day)s;
    update facts.futures set title_odds = 100 + 100 * ascii(team) where date > %(day)s;
    delete from facts.absences where date > %(day)s;
    update facts.matches
    set winner = case when winner = first_team then second_team else first_team end,
        margin_runs = margin_runs / 2 + 1
    where end_date >= %(day)s and winner is not null
"""
UNPLAY = """
    update facts.games set status = 'scheduled', home_score = null, away_score = null
    where game_date >= %(day)s
"""


def days(count):
    return DAY + timedelta(days=count)


def execute(settings, statement, **values):
    with Database(settings.database_url) as database:
        database.execute(statement, values or None)


@pytest.fixture
def results(rows):
    return lambda settings, first, last: [rows(settings, query, first=first, last=last) for query in RESULTS]


def assert_same(ours, theirs):
    for our_rows, their_rows in zip(ours, theirs, strict=True):
        assert our_rows
        pd.testing.assert_frame_equal(pd.DataFrame(our_rows), pd.DataFrame(their_rows), rtol=0, atol=1e-7)


@pytest.fixture(scope="module")
def replayed(new_settings, simulated):
    """The NBA and men's ODIs, rated in one go to forty days past `DAY`."""
    settings = new_settings(copy_of=simulated)
    for league in (NBA, ODI):
        rate_span(settings, league, last=days(40))
    return settings


@pytest.fixture(scope="module")
def in_season(new_settings, simulated):
    """As on the morning of `DAY`, after that night's run."""
    settings = new_settings(copy_of=simulated)
    execute(settings, UNPLAY, day=DAY)
    rate_night(settings, NBA, DAY)
    return settings


@pytest.fixture
def settings(new_settings, in_season):
    return new_settings(copy_of=in_season)


def test_results_as_of_a_date_do_not_depend_on_what_follows(new_settings, simulated, replayed, results):
    altered = new_settings(copy_of=simulated)
    execute(altered, REWRITE_THE_FUTURE, day=DAY)
    for league in (NBA, ODI):
        rate_span(altered, league, days(-60), days(40))
    assert_same(results(altered, days(-60), DAY), results(replayed, days(-60), DAY))
    changed = set(results(altered, days(1), days(40))[0]) - set(results(replayed, days(1), days(40))[0])
    assert {row[:2] for row in changed} == {(lg.name, name) for lg in (NBA, ODI) for name in lg.methods}


@pytest.mark.parametrize("first", [date(2022, 10, 17), date(2022, 12, 30)], ids=["opening", "new year"])
def test_a_replay_writes_what_the_nights_would_have(new_settings, simulated, replayed, results, first):
    nightly, last = new_settings(copy_of=simulated), first + timedelta(days=3)
    for night in pd.date_range(first, last).date:
        for league in (NBA, ODI):
            rate_night(nightly, league, night)
    assert_same(results(nightly, date.min, last), results(replayed, date.min, last))


def test_a_night_publishes_every_table(settings, rows):
    assert rows(settings, "select count(*), min(method), max(as_of) from rankings.latest") == [
        (30, "power", DAY)
    ]
    assert rows(settings, "select count(*) from rankings.priors where as_of = %(day)s", day=DAY) == [(30,)]
    for method in NBA.methods:
        table = rows(
            settings, "select rank, rating from rankings.on_date('nba', '2024-01-01', %(m)s)", m=method
        )
        assert [rank for rank, _ in table] == [1 + sum(other > own for _, other in table) for _, own in table]
        assert len(table) == 30
    [(coming,)] = rows(
        settings, "select count(*) from facts.games where game_date - %(d)s between 0 and 7", d=DAY
    )
    for table in ("predictions", "live_predictions"):
        query = f"select count(*) from rankings.{table} where as_of = %(day)s"
        assert rows(settings, query, day=DAY) == [(coming * len(NBA.methods),)]
    assert rows(settings, "select count(distinct method) from rankings.scorecard") == [
        (len(NBA.methods) + 1,)
    ]


def test_rank_change_is_over_seven_days(settings, rows):
    earlier = dict(rows(settings, "select team, rank from rankings.on_date('nba', %(day)s)", day=days(-7)))
    latest = rows(settings, "select team, rank, rank_change from rankings.latest")
    assert all(change == earlier[team] - rank for team, rank, change in latest)
    assert any(change for *_, change in latest)


def test_a_second_run_changes_nothing(settings, rows, results):
    def everything():
        return results(settings, date.min, date.max), rows(settings, "table rankings.live_predictions")

    before = everything()
    rate_night(settings, NBA, DAY)
    assert everything() == before


def test_a_correction_rerates_from_its_date_and_leaves_the_track_record(settings, rows, results):
    live, before = rows(settings, "table rankings.live_predictions"), results(settings, date.min, DAY)
    execute(settings, "update facts.games set home_score = 222 where game_date = %(day)s", day=days(-5))
    with Database(settings.database_url) as database:
        mark_changed(database, NBA, days(-5))
    rate_span(settings, NBA, last=DAY)
    changed = set(results(settings, date.min, DAY)[0]) - set(before[0])
    assert min(row[2] for row in changed) == days(-4)
    assert rows(settings, "table rankings.live_predictions") == live
    rate_night(settings, NBA, DAY)
    longer = rows(settings, "table rankings.live_predictions")
    assert set(live) < set(longer)
    with pytest.raises(psycopg2.Error, match="never rewritten"):
        execute(settings, "delete from results.live_predictions")


def test_a_run_as_of_a_past_date_makes_no_live_forecast(new_settings, in_season, rows):
    unmirrored = new_settings(copy_of=in_season, mirror=None)
    rate_night(unmirrored, NBA, days(1))
    assert rows(unmirrored, "select max(as_of) from rankings.live_predictions") == [(DAY,)]
    assert rows(unmirrored, "select max(as_of) from rankings.predictions") == [(days(1),)]


def test_the_off_season_keeps_the_last_ranking(new_settings, replayed, rows):
    settings = new_settings(copy_of=replayed)
    latest = "select * from rankings.latest where league = 'nba'"
    rate_night(settings, NBA, date(2023, 7, 1))
    before = rows(settings, latest)
    rate_night(settings, NBA, date(2023, 9, 1))
    assert rows(settings, latest) == before
    assert len(before) == 30


def not_finite(ratings):
    return replace(ratings, rating=ratings.rating * np.nan)


def a_leap(ratings):
    rating = ratings.rating.copy()
    rating[-1, 0] += 40
    return replace(ratings, rating=rating)


@pytest.mark.parametrize(
    ("module", "spoil", "cause"),
    [(elo, not_finite, "not finite"), (power, a_leap, "moves ATL")],
)
def test_a_failed_check_keeps_the_last_rankings(settings, rows, results, monkeypatch, module, spoil, cause):
    before, method = results(settings, date.min, date.max), module.METHOD
    with monkeypatch.context() as broken:
        broken.setattr(module, "METHOD", replace(method, rate=lambda *inputs: spoil(method.rate(*inputs))))
        with pytest.raises(CheckError, match=cause):
            rate_span(settings, NBA, days(-3), DAY)
    assert results(settings, date.min, date.max) == before
    refusals = "select description from rankings.problems where league = 'nba' and kind = 'not_published'"
    assert cause in "".join(read_status(settings).problems)
    rate_night(settings, NBA, DAY)
    assert rows(settings, refusals) == []


def test_games_too_many_are_a_problem_and_hold_up_no_later_season(settings, rows):
    execute(settings, "update facts.games set stage = 'regular' where season = 2022")
    execute(settings, "update facts.leagues set unchecked_from = '2022-01-01'")
    rate_span(settings, NBA, date(2022, 6, 1), DAY)
    assert rows(settings, "select as_of, last_error from rankings.publications where league = 'nba'") == [
        (DAY, None)
    ]
    assert "2021-22 has more than 82 regular-season games a team" in "".join(read_status(settings).problems)
