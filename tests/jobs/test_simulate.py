import json
from datetime import date, timedelta

import numpy as np
import pytest
from scipy.special import ndtr

from ranking_core.demo import World, write_history
from ranking_core.errors import InputError
from ranking_core.jobs.context import open_context
from ranking_core.jobs.publish.raters import ratings_on
from ranking_core.jobs.publish.refresh_odds import refresh_odds
from ranking_core.jobs.publish.simulate import Skipped, strengths_of
from ranking_core.leagues import shipped
from ranking_core.methods.core.method import Fixtures
from ranking_core.simulation.situation import UnsupportedSeasonError
from tests import edge
from tests.edge import import_files, rate_span
from tests.simulation.worlds import made_up_format, round_robin

NBA = shipped()["nba"]
DAY = date(2022, 1, 15)
SEASONS = 300


def simulate(settings, day):
    return edge.simulate(settings, NBA, SEASONS, as_of=day)


def simulate_span(settings, first, last):
    return edge.simulate_span(settings, NBA, first, SEASONS, as_of=last)


def night(settings, day):
    edge.at_the_edge(refresh_odds)(settings, NBA, with_newest=True, is_night=True, as_of=day)


@pytest.fixture
def settings(new_settings, simulated):
    return new_settings(copy_of=simulated)


@pytest.fixture
def published(settings, rows):
    def read(day):
        return [
            rows(settings, f"select * from rankings.{view} as v where as_of = %(day)s order by v", day=day)
            for view in ("standings", "season_odds", "seed_odds", "importance")
        ]

    return read


@pytest.fixture
def dates(settings, rows):
    query = "select distinct as_of from rankings.season_odds order by as_of"
    return lambda: [day for (day,) in rows(settings, query)]


def test_the_published_odds_add_up(settings, rows):
    simulate(settings, date(2022, 1, 20))  # Title odds of this week are stored.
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
    simulate(settings, DAY)
    first = published(DAY)
    simulate(settings, DAY)
    simulate(settings, DAY + timedelta(days=7))

    assert list(map(len, first[:3])) == [30, 30, 450]
    assert published(DAY) == first
    assert dates() == [DAY, DAY + timedelta(days=7)]


def test_a_past_date_gets_the_odds_of_its_own_morning(settings, database, published):
    simulate(settings, DAY)
    with_hindsight = published(DAY)
    database.execute(
        """
        delete from facts.player_box_scores where game_id >= %(day)s::text;
        delete from facts.box_scores where game_id >= %(day)s::text;
        delete from facts.lines where game_id >= %(day)s::text;
        delete from facts.futures where date > %(day)s;
        delete from facts.absences where date > %(day)s;
        delete from facts.games where game_date >= %(day)s and (stage <> 'regular' or game_id > '2022-08');
        update facts.games set status = 'scheduled', home_score = null, away_score = null
        where game_date >= %(day)s
        """,
        {"day": DAY},
    )
    simulate(settings, DAY)
    assert published(DAY) == with_hindsight


def test_the_simulation_plays_a_game_as_power_forecasts_it(settings):
    with open_context(settings) as context:
        evidence, ratings = ratings_on(context, NBA, "power", DAY)
    strengths = strengths_of(NBA.season_format(2022), evidence, ratings, DAY)
    home, away, no = np.arange(30), np.roll(np.arange(30), 7), np.zeros(30, bool)
    forecast = ratings.forecast(Fixtures(0 * home, np.full(30, np.datetime64(DAY)), home, away, no, no))

    margin = strengths.outlook[0, home] - strengths.outlook[0, away] + strengths.home_advantage[home]
    sd = np.sqrt(strengths.game_sd**2 + strengths.rating_sd[home] ** 2 + strengths.rating_sd[away] ** 2)
    margin += forecast.parts["rest"]
    assert ndtr(margin / sd) == pytest.approx(forecast.home_win_probability, abs=0.01)


def test_summer_keeps_the_morning_after_the_title(settings, dates):
    last_game = World().basketball_season(2022).games[-1]
    champion = last_game.home_team if last_game.home_score > last_game.away_score else last_game.away_team
    outcomes = [simulate(settings, date(2022, 7, day)) for day in (20, 31)]

    assert outcomes[0].rows == outcomes[1].rows
    assert dates() == [last_game.day + timedelta(days=1)]
    assert {
        row["team"]: row["title_probability"] for row in outcomes[0].rows if row["title_probability"]
    } == {champion: 1}


def test_before_opening_night_the_new_season_is_simulated_without_last_seasons_prices(settings):
    rows = simulate(settings, date(2022, 9, 1)).rows
    assert {(row["season"], row["wins"], row["market_date"], row["tiebreaker"]) for row in rows} == {
        (2023, 0, None, None)
    }
    assert sum(row["expected_wins"] for row in rows) == pytest.approx(1230)


def test_without_the_schedule_nothing_is_published_and_the_night_goes_on(settings, database, dates):
    simulate(settings, DAY)
    database.execute(
        """
        delete from facts.player_box_scores where game_id >= '2022-03';
        delete from facts.box_scores where game_id >= '2022-03';
        delete from facts.lines where game_id >= '2022-03';
        delete from facts.games where game_id >= '2022-03'
        """
    )
    assert "none of the season's games" in simulate(settings, date(2022, 8, 5)).reason
    assert "'s 82 games" in simulate(settings, date(2022, 2, 1)).reason
    night(settings, date(2022, 2, 1))
    assert dates() == [DAY]


def test_an_unsupported_season_is_refused_and_its_ratings_still_publish(new_settings, rows, tmp_path, caplog):
    settings, day = new_settings(), date(2014, 11, 15)
    write_history(tmp_path, 1, first_season=2015, player_seasons=0)
    import_files(settings, [tmp_path / "nba/team_box"])

    rate_span(settings, NBA, day, day, ["power"])
    with caplog.at_level("INFO"):
        night(settings, day)

    assert "no season odds for 2014-15" in caplog.text
    with pytest.raises(UnsupportedSeasonError, match="division winners were seeded"):
        simulate(settings, day)
    assert rows(settings, "select count(*) from rankings.latest") == [(30,)]
    assert rows(settings, "select count(*) from rankings.season_odds") == [(0,)]


def test_a_span_fills_in_its_ends_and_each_morning_after_a_game(settings, dates):
    opening_night = World().basketball_season(2022).opening_night
    first, last = date(2020, 1, 1), opening_night + timedelta(days=2)

    assert simulate_span(settings, first, last).as_of == last
    assert dates() == [opening_night + timedelta(days=1), last]
    assert isinstance(simulate_span(settings, first, date(2021, 1, 1)), Skipped)
    with pytest.raises(InputError, match="backwards"):
        simulate_span(settings, last, first)


def test_the_command_prints_what_it_published(settings, rankings, rows):
    command = ("simulate", "--as-of", DAY)
    table = rankings(settings, *command, "--from", DAY - timedelta(days=1)).stdout
    printed = json.loads(rankings(settings, *command, "--format", "json").stdout)

    assert f"West as of {DAY}, over 40,000 seasons" in table
    query = "select team, title_probability from rankings.season_odds where as_of = %(day)s"
    assert {row["team"]: row["title_probability"] for row in printed} == dict(rows(settings, query, day=DAY))
    assert (
        "no season odds for 2019-20" in rankings(settings, "simulate", "--as-of=2020-01-01", status=1).stderr
    )
    assert (
        "none of the season's games" in rankings(settings, "simulate", "--as-of=2025-01-01", status=1).stderr
    )


def test_a_league_seeded_as_one_prints_one_table_with_no_empty_column(new_settings, rankings, tmp_path):
    season_format = made_up_format([7, 6])
    teams = [f'{{ name = "{t.name}", conference = "{t.conference}" }}' for t in season_format.teams.values()]
    (tmp_path / "hoops.toml").write_text(
        f"""
        title = "Hoops"
        sport = "basketball"
        teams = [{", ".join(teams)}]
        calendar.first_month = 8
        rules = [{{ games_per_team = 24, playoff_teams = 6, byes = [1, 1], series = ["H", "HAH", "N"] }}]
        """
    )
    games = round_robin(season_format).astype({"home_score": int, "away_score": int})
    games.rename(columns={"game_date": "date"}).to_csv(tmp_path / "games.csv", index=False)
    settings = new_settings(league_entries=(str(tmp_path / "hoops.toml"),))
    import_files(settings, [tmp_path / "games.csv"], settings.leagues[0])

    title, headings, _, *lines = rankings(
        settings, "simulate", "--as-of=2023-01-15", "--seasons", SEASONS
    ).stdout.splitlines()

    assert title == "Hoops as of 2023-01-15, over 300 seasons"
    assert not {"play-in", "market"} & {*headings.split()}
    assert [int(line.split()[0]) for line in lines] == list(range(1, 14))


def test_missed_nights_get_their_odds_and_name_the_champion(settings, rows, dates):
    [(last_game,)] = rows(
        settings, "select max(game_date) from rankings.games where league = 'nba' and season = 2022"
    )
    off, back = last_game - timedelta(days=2), date(2022, 8, 1)
    edge.rate_span(settings, NBA, off, off)
    night(settings, off)
    night(settings, back)
    assert dates()[:4] == [off + timedelta(days=number) for number in range(4)]
    champion = "select max(title_probability) from rankings.season_odds where as_of = %(day)s"
    assert rows(settings, champion, day=last_game + timedelta(days=1)) == [(1,)]
