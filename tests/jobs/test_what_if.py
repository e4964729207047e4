"""What-ifs and the playoffs in the simulated world: through the jobs, the command and the page."""

import json
from datetime import date, timedelta

import pytest

from ranking_core.errors import InputError
from ranking_core.jobs.publish.what_if import Question
from ranking_core.store.database import Database
from tests import edge
from tests.known_leagues import NBA
from tests.rows import checksums
from tests.web.site import SCRIPT, serving, table, text

DAY = date(2022, 1, 15)
SEASONS = 2_000


@pytest.fixture(scope="module")
def world(new_settings, simulated):
    settings = new_settings(copy_of=simulated)
    edge.rate_span(settings, NBA, None, DAY)
    edge.simulate(settings, NBA, SEASONS, as_of=DAY)
    return settings


@pytest.fixture(scope="module")
def star(world, rows):
    """The most valuable player of the favourite, and that team."""
    query = """
        select player_name, team from rankings.players inner join rankings.season_odds using (league, team)
        where play_probability > 0.8 order by title_probability desc, value_points desc limit 1
    """
    return rows(world, query)[0]


def ask(settings, team, day=DAY, **question):
    answer = edge.ask_what_if(settings, NBA, Question(**question), SEASONS, as_of=day)
    return next(row for row in answer.rows if row["team"] == team)


def test_an_absence_costs_more_the_longer_it_lasts_and_ends_on_its_date(world, star):
    name, team = star
    week, season = (ask(world, team, without=[name + until]) for until in (":2022-01-22", ""))
    assert season["expected_wins_change"] < 4 * week["expected_wins_change"] < 0
    assert season["title_probability_change"] < -0.02 < week["title_probability_change"]
    assert week["baseline_title_probability"] == season["baseline_title_probability"]


def test_a_result_and_a_move_go_together(world, star, rows):
    name, team = star
    query = "select opponent, game_date from rankings.importance where team = %(team)s order by 2 limit 1"
    [(opponent, day)] = rows(world, query, team=team)
    win = ask(world, opponent, wins=[f"{opponent}:{day}"])
    both = ask(world, opponent, wins=[f"{opponent}:{day}"], joining=[f"{name}:{opponent}"])
    assert 0 < win["expected_wins_change"] < 1 < both["expected_wins_change"]
    with pytest.raises(InputError, match="cannot both win"):
        ask(world, team, wins=[f"{opponent}:{day}", f"{team}:{day}"])


@pytest.mark.parametrize(
    ("question", "day", "message"),
    [
        (
            {"wins": ["BOS:2022-01-01"]},
            DAY,
            "BOS has no game to come on 2022-01-01; the nearest is on 2022-01",
        ),
        ({"wins": ["BOS"]}, DAY, "Write a win as TEAM:DATE"),
        ({"wins": ["BOS:2022-01-16"] * 31}, DAY, "at most 30"),
        ({"without": ["Nobody Atall"]}, DAY, "no team has a player named 'Nobody Atall'"),
        ({"without": ["Anyone"]}, date(2022, 7, 20), "That season ended on"),
    ],
)
def test_what_cannot_be_asked_is_refused(world, question, day, message):
    with pytest.raises(InputError, match=message):
        ask(world, "BOS", day, **question)


def test_no_experiment_changes_what_is_stored(world, star, rankings):
    with Database(world.database_url) as database:
        before, command = checksums(database), ("simulate", "--as-of", DAY, "--seasons", 100)
        assert "over 100 seasons" in rankings(world, *command).stdout
        assert f"If {star[0]} ({star[1]}) is out" in rankings(world, *command, "--without", star[0]).stdout
        rows = json.loads(rankings(world, *command, "--without", star[0], "--format=json").stdout)
        assert sum(row["title_probability"] for row in rows) == pytest.approx(1)
        assert "--from fills in" in rankings(world, *command, "--from", DAY, status=1).stderr
        assert checksums(database) == before


def test_the_pages_form_has_an_address_that_gives_the_same_answer(world, star):
    with serving(world) as site:
        asked = site.open(f"/what-if?without={star[0]}&until=&without=&until=&player=&joins=&win=")
        shared = site.open("/" + asked.select_one("[data-copy-link]").find_previous("a")["href"])
        assert table(shared, "answer") == table(asked, "answer")
        assert NBA.teams[star[1]].nickname in table(shared, "answer")[0]
        refused = site.open(f"/what-if?without={SCRIPT}", status=400)
        assert SCRIPT in text(refused.select_one("[role=alert]"))
        assert refused.select_one("[name=without]")["value"] == SCRIPT
        assert not refused.select("main script")


@pytest.fixture(scope="module")
def swept(new_settings, simulated, rows):
    """The morning after the first series ended, with a game of it still on the schedule."""
    settings = new_settings(copy_of=simulated)
    [(day, home, away)] = rows(
        settings,
        """
        select max(game_date) + 1, least(home_team, away_team), greatest(home_team, away_team)
        from rankings.games where league = 'nba' and stage = 'playoff'
        group by season, 2, 3 order by 1, 2 limit 1
        """,
    )
    with Database(settings.database_url) as database:
        database.execute(
            """
            insert into facts.games (game_id, league, season, game_date, stage, status, home_team, away_team,
                is_neutral, source)
            values ('needless', 'nba', 2022, %(day)s, 'playoff', 'scheduled', %(home)s, %(away)s,
                false, 'espn')
            """,
            {"day": day + timedelta(days=1), "home": home, "away": away},
        )
    edge.rate_span(settings, NBA, day, day + timedelta(days=3), ["power"])
    edge.simulate(settings, NBA, SEASONS, as_of=day)
    return settings, day


def test_a_game_that_is_not_needed_has_no_forecast_and_no_importance(swept, rows):
    for relation in ("predictions", "importance"):
        games = {game for (game,) in rows(swept[0], f"select game_id from rankings.{relation}")}
        assert games
        assert "needless" not in games


def test_the_playoffs_are_in_sql_the_command_and_the_page(swept, rows, rankings):
    settings, day = swept
    sums = rows(settings, "select sum(probability) from rankings.series_odds group by team")
    assert 0 < len(sums) < 8
    assert sums == [(pytest.approx(1),)] * len(sums)
    printed = rankings(settings, "simulate", "--as-of", day, "--seasons", 200).stdout
    assert "likeliest opponent" in printed
    assert "in 7" in printed
    with serving(settings) as site:
        page = site.open(f"/playoffs?date={day}")
        assert len(table(page, "series")) == 2 * len(sums)
        assert "Lost to" in " ".join(table(page, "bracket"))
        assert table(page, "importance")
