import json
from datetime import date, timedelta

import numpy as np
import pytest
from scipy.special import ndtr

from ranking_core.demo import World, write_history
from ranking_core.errors import InputError
from ranking_core.jobs.ingest.import_files import import_files
from ranking_core.jobs.night import simulate_night
from ranking_core.jobs.publish.rate import rate_span
from ranking_core.jobs.publish.raters import ratings_on
from ranking_core.jobs.publish.simulate import (
    Skipped,
    UnsupportedSeasonError,
    simulate,
    simulate_span,
    strengths_of,
)
from ranking_core.leagues import NBA
from ranking_core.leagues.nba_formats import format_of
from ranking_core.methods.core.method import Fixtures

DAY = date(2022, 1, 15)
SEASONS = 300


@pytest.fixture
def settings(new_settings, simulated):
    return new_settings(copy_of=simulated)


@pytest.fixture
def published(settings, rows):
    def read(day):
        return [
            rows(settings, f"select * from rankings.{view} as v where as_of = %(day)s order by v", day=day)
            for view in ("standings", "season_odds", "seed_odds")
        ]

    return read


@pytest.fixture
def dates(settings, rows):
    query = "select distinct as_of from rankings.season_odds order by as_of"
    return lambda: [day for (day,) in rows(settings, query)]


def test_the_published_odds_add_up(settings, rows):
    simulate(settings, DAY, SEASONS)
    [totals] = rows(
        settings,
        """
        select sum(title_probability) as titles, sum(market_title_probability) as market,
            sum(playoff_probability) as playoffs, sum(play_in_probability) as play_in,
            sum(expected_wins) as wins, (select sum(probability) from rankings.seed_odds) as seeds
        from rankings.season_odds
        """,
    )
    assert totals == pytest.approx((1, 1, 16, 8, 1230, 30))


def test_a_second_run_changes_nothing_and_a_later_date_keeps_the_earlier(settings, published, dates):
    simulate(settings, DAY, SEASONS)
    first = published(DAY)
    simulate(settings, DAY, SEASONS)
    simulate(settings, DAY + timedelta(days=7), SEASONS)

    assert list(map(len, first)) == [30, 30, 450]
    assert published(DAY) == first
    assert dates() == [DAY, DAY + timedelta(days=7)]


def test_a_past_date_gets_the_odds_of_its_own_morning(settings, database, published):
    simulate(settings, DAY, SEASONS)
    with_hindsight = published(DAY)
    database.execute(
        """
        delete from facts.player_box_scores where game_id >= %(day)s::text;
        delete from facts.box_scores where game_id >= %(day)s::text;
        delete from facts.lines where game_id >= %(day)s::text;
        delete from facts.futures where date > %(day)s;
        delete from facts.absences where date > %(day)s;
        delete from facts.nba_games where game_date >= %(day)s and (stage <> 'regular' or season > 2022);
        update facts.nba_games set status = 'scheduled', home_score = null, away_score = null
        where game_date >= %(day)s
        """,
        {"day": DAY},
    )
    simulate(settings, DAY, SEASONS)
    assert published(DAY) == with_hindsight


def test_the_simulation_plays_a_game_as_power_forecasts_it(settings, database):
    evidence, ratings = ratings_on(database, settings, NBA, "power", DAY)
    strengths = strengths_of(format_of(2022), evidence, ratings, DAY)
    home, away, no = np.arange(30), np.roll(np.arange(30), 7), np.zeros(30, bool)
    forecast = ratings.forecast(Fixtures(0 * home, np.full(30, np.datetime64(DAY)), home, away, no, no))

    margin = strengths.rating[home] - strengths.rating[away] + strengths.home_advantage[home]
    sd = np.sqrt(strengths.game_sd**2 + strengths.rating_sd[home] ** 2 + strengths.rating_sd[away] ** 2)
    margin += forecast.parts["rest"]
    assert ndtr(margin / sd) == pytest.approx(forecast.home_win_probability, abs=0.01)


def test_summer_keeps_the_morning_after_the_title(settings, dates):
    last_game = World().basketball_season(2022).games[-1]
    champion = last_game.home_team if last_game.home_score > last_game.away_score else last_game.away_team
    outcomes = [simulate(settings, date(2022, 7, day), SEASONS) for day in (20, 31)]

    assert outcomes[0] == outcomes[1]
    assert dates() == [last_game.day + timedelta(days=1)]
    assert {
        row["team"]: row["title_probability"] for row in outcomes[0].rows if row["title_probability"]
    } == {champion: 1}


def test_before_opening_night_the_new_season_is_simulated_without_last_seasons_prices(settings):
    rows = simulate(settings, date(2022, 9, 1), SEASONS).rows
    assert {(row["season"], row["wins"], row["market_date"], row["tiebreaker"]) for row in rows} == {
        (2023, 0, None, None)
    }
    assert sum(row["expected_wins"] for row in rows) == pytest.approx(1230)


def test_without_the_schedule_nothing_is_published_and_the_night_goes_on(settings, database, dates):
    simulate(settings, DAY, SEASONS)
    database.execute(
        """
        delete from facts.player_box_scores where game_id >= '2022-03';
        delete from facts.box_scores where game_id >= '2022-03';
        delete from facts.lines where game_id >= '2022-03';
        delete from facts.nba_games where game_id >= '2022-03'
        """
    )
    assert "none of the season's games" in simulate(settings, date(2022, 8, 5), SEASONS).reason
    assert "'s 82 games" in simulate(settings, date(2022, 2, 1), SEASONS).reason
    simulate_night(settings, date(2022, 2, 1))
    assert dates() == [DAY]


def test_an_unsupported_season_is_refused_and_its_ratings_still_publish(new_settings, rows, tmp_path, caplog):
    settings, day = new_settings(), date(2014, 11, 15)
    write_history(tmp_path, 1, first_season=2015, player_seasons=0)
    import_files(settings, [tmp_path / "nba/team_box"])

    rate_span(settings, NBA, day, day, ["power"])
    with caplog.at_level("INFO"):
        simulate_night(settings, day)

    assert "no season odds for 2014-15" in caplog.text
    with pytest.raises(UnsupportedSeasonError, match="division winners were seeded"):
        simulate(settings, day)
    assert rows(settings, "select count(*) from rankings.latest") == [(30,)]
    assert rows(settings, "select count(*) from rankings.season_odds") == [(0,)]


def test_a_span_fills_in_its_ends_and_each_morning_after_a_game(settings, dates):
    opening_night = World().basketball_season(2022).opening_night
    first, last = date(2020, 1, 1), opening_night + timedelta(days=2)

    assert simulate_span(settings, first, last, SEASONS).as_of == last
    assert dates() == [opening_night + timedelta(days=1), last]
    assert isinstance(simulate_span(settings, first, date(2021, 1, 1)), Skipped)
    with pytest.raises(InputError, match="backwards"):
        simulate_span(settings, last, first)


def test_the_command_prints_what_it_published(settings, rankings, rows):
    command = ("simulate", "--as-of", DAY, "--seasons", SEASONS)
    table = rankings(settings, *command, "--from", DAY - timedelta(days=1)).stdout
    printed = json.loads(rankings(settings, *command, "--format", "json").stdout)

    assert f"West as of {DAY}, over 300 seasons" in table
    query = "select team, title_probability from rankings.season_odds where as_of = %(day)s"
    assert {row["team"]: row["title_probability"] for row in printed} == dict(rows(settings, query, day=DAY))
    assert (
        "no season odds for 2019-20" in rankings(settings, "simulate", "--as-of=2020-01-01", status=1).stderr
    )
    assert (
        "none of the season's games" in rankings(settings, "simulate", "--as-of=2025-01-01", status=1).stderr
    )
