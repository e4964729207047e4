"""`rankings run` against the simulated world, and against the replay of real history."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pytest

from ranking_core.demo import Reply, serve, write_history
from tests.edge import import_files

PUBLISHED = (
    "games",
    "box_scores",
    "lines",
    "futures",
    "history",
    "predictions",
    "live_predictions",
    "season_odds",
    "scorecard",
)


class World(NamedTuple):
    mirror: Callable[[str, dict[str, int]], str]
    """Gives the address of its sources on a morning, with the status of each host that is down."""
    logs: list[Path]
    """The teams' game logs of 2021-22 and 2022-23."""


@pytest.fixture(scope="module")
def simulated_world(tmp_path_factory):
    def mirror(today, down):
        server = servers.enter_context(serve(date.fromisoformat(today)))
        server.intercept = lambda request, reply: Reply(down[request.host]) if request.host in down else reply
        return server.url

    write_history(folder := tmp_path_factory.mktemp("logs"), 2, first_season=2022, player_seasons=0)
    with ExitStack() as servers:
        yield World(mirror, sorted(folder.glob("nba/team_box/*")))


@pytest.fixture(scope="module")
def real_world(shared, replay):
    def mirror(today, down):
        return replay(today, *(f"--fail={host}={status}" for host, status in down.items()))

    return World(mirror, sorted(shared.glob("data/nba/team_box/202[12]-*")))


@pytest.fixture(scope="module", params=["simulated", pytest.param("real", marks=pytest.mark.drill)])
def world(request):
    return request.getfixturevalue(f"{request.param}_world")


@pytest.fixture(scope="module")
def first_night(new_settings, world, rankings):
    settings = new_settings(mirror=world.mirror("2022-12-15", {}), past_seasons=1)
    return settings, rankings(settings, "run", "--as-of=2022-12-15", "--league=nba").stderr


@pytest.fixture
def settings(new_settings, first_night):
    return new_settings(copy_of=first_night[0])


@pytest.fixture
def check_scores(world, rows):
    def check(settings, day):
        real = pd.concat(map(pd.read_csv, world.logs)).query("GAME_DATE < @day")
        query = """
            select game_date::text, side.*
            from rankings.games,
                unnest(array[home_team, away_team], array[home_score, away_score]) as side (t, p)
            where status = 'final'
        """
        expected = sorted(zip(real["GAME_DATE"], real["TEAM_ABBREVIATION"], real["PTS"], strict=True))
        assert sorted(rows(settings, query)) == expected
        assert (
            sorted(rows(settings, "select game_date::text, team, points from rankings.box_scores"))
            == expected
        )
        assert rows(settings, "select count(*), max(as_of)::text from rankings.latest") == [(30, day)]

    return check


def test_a_first_night_ranks_before_it_fetches_box_scores(first_night, check_scores):
    settings, log = first_night
    check_scores(settings, "2022-12-15")
    assert log.index("ratings") < log.index("box_scores")


def test_a_second_run_changes_nothing(settings, rankings, rows):
    def everything():
        return [
            rows(settings, f"select md5(t::text) from rankings.{name} as t order by 1") for name in PUBLISHED
        ]

    before = everything()
    rankings(settings, "run", "--as-of=2022-12-15", "--league=nba")
    assert all(before)
    assert everything() == before


def test_one_run_catches_up_five_days_though_odds_and_cricket_are_down(
    settings, world, rankings, check_scores
):
    down = {"sports.core.api.espn.com": 503, "stats.cricinfo.com": 403}
    later = settings.replace(mirror=world.mirror("2022-12-20", down))
    failures = rankings(later, "run", "--as-of=2022-12-20", status=1).stderr.partition("Error:")[2]
    assert all(f"Could not scrape {topic}" in failures for topic in ("futures", "lines", "matches"))
    check_scores(later, "2022-12-20")


def test_a_game_both_scraped_and_imported_is_one_game(settings, world, rows):
    query = "select game_id, home_team, home_score, stage, is_neutral from rankings.games where season = 2022"
    before = rows(settings, query)
    import_files(settings, world.logs[:1])
    assert sorted(rows(settings, query)) == sorted(before)
    assert not rows(settings, "table rankings.disagreements")
