import json
from datetime import date

import pytest

from ranking_core.errors import InputError
from tests.edge import compute_ranking
from tests.known_leagues import LEAGUES, NBA

ODI = LEAGUES["odi-men"]
DAY = date(2023, 4, 1)
NATIONS = ["Australia", "England", "India", "New Zealand", "Pakistan", "South Africa"]


@pytest.fixture(scope="module")
def stored(new_settings, simulated):
    return new_settings(copy_of=simulated)


def games_played(rows, settings, league, first, teams):
    """By team, counted in SQL."""
    query = """
        select team, count(*) from rankings.games, unnest(array[home_team, away_team]) as team
        where league = %(league)s and game_date >= %(first)s and game_date < %(day)s
            and array[home_team, away_team] <@ %(teams)s and result is distinct from 'no_result'
        group by team
    """
    return dict(rows(settings, query, league=league.name, first=first, day=DAY, teams=teams))


@pytest.mark.parametrize("method", ODI.methods)
def test_cricket_counts_only_the_span_and_the_teams(stored, rows, method):
    first = date(2022, 6, 1)
    table = compute_ranking(stored, ODI, method, DAY, first, NATIONS)
    assert {row["team"]: row["games"] for row in table} == games_played(rows, stored, ODI, first, NATIONS)
    assert [row["rating"] for row in table] == sorted((row["rating"] for row in table), reverse=True)


@pytest.mark.parametrize("method", NBA.methods)
@pytest.mark.parametrize("first", [date(2022, 1, 1), date(2023, 1, 1)])
def test_every_nba_method_ranks_a_few_teams_in_any_span(stored, method, first):
    table = compute_ranking(stored, NBA, method, DAY, first, ["bos", "Knicks", "PHI", "Toronto Raptors"])
    assert sorted(row["team"] for row in table) == ["BOS", "NYK", "PHI", "TOR"]
    assert all(0 < row["games"] <= 24 for row in table)


def test_a_span_may_cross_nba_seasons(stored, rows):
    first, teams = date(2022, 1, 1), ["BOS", "NYK", "PHI"]
    table = compute_ranking(stored, NBA, "wins", DAY, first, teams)
    assert {row["team"]: row["games"] for row in table} == games_played(rows, stored, NBA, first, teams)


def test_the_damping_and_the_weights_are_settings(stored):
    def scores(method, **changes):
        table = compute_ranking(stored.replace(**changes), ODI, method, DAY, None, NATIONS)
        return {row["team"]: row["rating"] for row in table}

    assert scores("teamrank", cricket_damping=1e-6) == pytest.approx(dict.fromkeys(NATIONS, 1 / 6), abs=1e-5)
    usual = scores("weighted_teamrank")
    assert scores("weighted_teamrank", cricket_weights=(3, 1, 1)) == pytest.approx(usual)
    assert scores("weighted_teamrank", cricket_weights=(1, 0, 0)) != pytest.approx(usual)


@pytest.mark.parametrize(
    ("first", "teams", "message"),
    [
        (DAY, [], "The span is empty"),
        (None, ["India", "IND"], "only India was named"),
        (None, ["India", "Austrlia"], "the nearest is Australia"),
        (None, ["Australia", "England", "India"], "England played none of the others"),
        (None, ["India", "Atlantis"], "Atlantis is not among the teams"),
    ],
)
def test_a_mistake_is_named(stored, first, teams, message):
    with pytest.raises(InputError, match=message):
        compute_ranking(stored, ODI, None, DAY, first, teams)


def test_the_command_takes_teams_with_commas_and_stores_nothing(rankings, stored, rows):
    arguments = ["show", "odi-men", "--from=2022-01-01", "--teams=AUS, india", "--format=json"]
    table = json.loads(rankings(stored, *arguments).stdout)
    assert sorted(row["team"] for row in table) == ["Australia", "India"]
    assert rows(stored, "select count(*) from rankings.history") == [(0,)]
