"""sportsdataverse before and behind ESPN, in the simulated world."""

import re
from datetime import date, timedelta
from io import BytesIO

import pandas as pd
import pytest

from ranking_core.demo import Reply, World, serve, sportsdataverse
from ranking_core.errors import SourceError
from tests.edge import read_status, reparse_replies, scrape_night

pytestmark = pytest.mark.drill

TODAY = date(2024, 11, 5)
WORLD = World()
ARCHIVE, ESPN, REFERENCE = "raw.githubusercontent.com", "site.api.espn.com", "www.basketball-reference.com"
COUNTS = """
    select
        (select count(*) from rankings.games where status = 'final') as scored,
        (select count(*) / 2 from rankings.box_scores) as with_teams,
        (select count(distinct game_id) from rankings.player_box_scores) as with_players
"""


def played_before(day, seasons=(2024, 2025)):
    return [game for season in seasons for game in WORLD.basketball_season(season).games if game.day < day]


@pytest.fixture
def mirror():
    """`refusing` has hosts that do. `edits` has, by the end of a file's name, a change to its table."""

    def intercept(request, reply):
        mirror.asked.append(request)
        if request.host in mirror.refusing:
            return Reply(403)
        for ending, edit in mirror.edits.items():
            if request.path.endswith(f"{ending}.parquet") and reply.status == 200:
                table = edit(pd.read_parquet(BytesIO(reply.body)), request.path.rpartition("/")[2])
                return Reply(404) if table is None else Reply(body=table.to_parquet())
        return reply

    with serve(TODAY, WORLD) as mirror:
        mirror.asked, mirror.refusing, mirror.edits, mirror.intercept = [], {REFERENCE}, {}, intercept
        yield mirror


@pytest.fixture
def settings(new_settings, mirror):
    return new_settings(mirror=mirror.url, past_seasons=1)


def night(settings, mirror, days_later=0):
    mirror.today, mirror.asked = TODAY + timedelta(days=days_later), []
    tallies = [scrape_night(settings, topic, mirror.today) for topic in ("scores", "box_scores")]
    return [notice for tally in tallies for notice in tally.notices]


def asked(mirror, word):
    return [request for request in mirror.asked if word in request.path]


def without(days):
    """An edit that takes some days' games out of any of the three files."""

    def edit(table, _name):
        if "game_date" in table:
            return table[~table["game_date"].isin(days)]
        return table[~pd.to_datetime(table["date"]).dt.tz_convert("America/New_York").dt.date.isin(days)]

    return edit


def as_on(day):
    return lambda _table, name: pd.read_parquet(BytesIO(sportsdataverse.parquet_file(WORLD, day, name)))


def test_history_comes_from_the_archive_and_only_the_last_days_from_espn(settings, mirror, rows):
    assert night(settings.replace(past_seasons=2), mirror) == []
    games = played_before(TODAY, (2023, 2024, 2025))
    assert rows(settings, COUNTS) == [(len(games),) * 3]
    assert len(asked(mirror, ".parquet")) == 9
    assert len(asked(mirror, "summary")) == sum((TODAY - game.day).days <= 3 for game in games)
    assert min(request.query["dates"] for request in asked(mirror, "scoreboard")) == "202411"
    minutes = "select sum(minutes) / 2 from rankings.box_scores"
    assert rows(settings, minutes) == [(sum(240 + 25 * game.overtimes for game in games),)]

    night(settings.replace(past_seasons=2), mirror, days_later=1)
    assert not asked(mirror, ".parquet")
    assert not reparse_replies(settings, ["sportsdataverse"]).rejects


def test_it_stands_in_and_espn_then_finds_the_same_games_and_players(settings, mirror, rows):
    mirror.refusing.add(ESPN)
    notices = night(settings, mirror)
    assert rows(settings, COUNTS) == [(len(played_before(TODAY - timedelta(days=1))),) * 3]
    assert notices[0].startswith("espn scores failed: HTTP 403")
    assert notices[1] == "sportsdataverse stood in for espn with scores: it runs a day behind"
    assert REFERENCE not in mirror.calls
    status = read_status(settings)
    assert "nba: sportsdataverse stands in for espn with box_scores." in status.notes
    assert any(problem.startswith("nba: espn scores is failing: HTTP 403") for problem in status.problems)

    night(settings, mirror, days_later=1)
    assert len(asked(mirror, ".parquet")) == 3
    lines = (
        "select game_id, player_id, points, minutes from rankings.player_box_scores where game_date < %(day)s"
    )
    before = sorted(rows(settings, lines, day=TODAY))
    mirror.refusing.remove(ESPN)
    assert night(settings, mirror, days_later=1) == []
    assert sorted(rows(settings, lines, day=TODAY)) == before
    assert rows(settings, COUNTS) == [(len(played_before(mirror.today)),) * 3]
    assert rows(settings, "table rankings.disagreements") == []
    assert rows(settings, "select from rankings.feeds where stands_in_for is not null") == []


LOST_DAYS = [date(2024, 1, 10) + timedelta(days=number) for number in range(15)]
LOST = [game for game in played_before(TODAY) if game.day in LOST_DAYS]


@pytest.mark.parametrize("ending", ["_2024", "box_2024", "player_box_2024"])
def test_espn_is_asked_for_the_games_that_the_archive_lacks(settings, mirror, rows, ending):
    mirror.edits[ending] = without(LOST_DAYS)
    assert night(settings, mirror) == []
    assert rows(settings, COUNTS) == [(len(played_before(TODAY)),) * 3]
    assert len(LOST) < len(asked(mirror, "summary")) < len(LOST) + 50


FINALS = WORLD.basketball_season(2024).games[-4:]


@pytest.mark.parametrize(
    "edit",
    [
        without(list(pd.date_range("2024-05-20", "2024-07-01").date)),
        without([next(game.day for game in WORLD.basketball_season(2024).games if game.stage == "play_in")]),
        without([FINALS[1].day]),
    ],
    ids=["the end", "a play-in day", "a game of the Finals"],
)
def test_espn_is_asked_for_playoffs_that_the_archive_lacks(settings, mirror, rows, edit):
    mirror.edits["_2024"] = edit
    assert night(settings, mirror) == []
    assert rows(settings, COUNTS) == [(len(played_before(TODAY)),) * 3]
    assert min(request.query["dates"] for request in asked(mirror, "scoreboard")) == "202404"


def test_a_season_that_nobody_can_complete_is_a_problem_until_the_archive_is_mended(settings, mirror, rows):
    mirror.refusing.add(ESPN)
    mirror.edits["_2024"] = without(LOST_DAYS)
    shortfall = f"NBA 2023-24 lacks {len(LOST)} of its regular-season games"
    assert shortfall in night(settings, mirror)
    assert REFERENCE in mirror.calls
    assert any(problem.startswith(shortfall) for problem in read_status(settings).problems)

    mirror.edits.clear()
    night(settings, mirror)
    assert rows(settings, COUNTS) == [(len(played_before(TODAY - timedelta(days=1))),) * 3]
    assert not any("lacks" in problem or "reference" in problem for problem in read_status(settings).problems)


def test_an_archive_that_has_stood_still_is_made_up_for_by_espn(settings, mirror, rows):
    mirror.edits["_2025"] = as_on(TODAY - timedelta(days=10))
    assert night(settings, mirror) == []
    assert rows(settings, COUNTS) == [(len(played_before(TODAY)),) * 3]


@pytest.mark.parametrize(
    ("ending", "edit", "cause"),
    [
        ("_2025", as_on(TODAY - timedelta(days=5)), "stood still: it has no scores from 2024-10-30 on"),
        (
            "box_2025",
            as_on(TODAY - timedelta(days=5)),
            "stood still: it has no box scores from 2024-10-30 on",
        ),
        ("player_box_2025", as_on(TODAY - timedelta(days=5)), "no box scores from 2024-10-30 on"),
        ("_2025", lambda _table, _name: None, "it has nothing of 2024-25 yet"),
        ("team_box_2025", lambda table, _name: table.assign(team_score=7), "rows were set aside"),
    ],
)
def test_a_stand_in_that_has_stood_still_has_failed(settings, mirror, ending, edit, cause):
    mirror.refusing.add(ESPN)
    mirror.edits[ending] = edit
    with pytest.raises(SourceError, match=f"sportsdataverse: [^;]*{cause}.*basketball_reference: "):
        night(settings, mirror)


def test_without_the_archive_espn_loads_two_seasons_and_status_says_why(settings, mirror, rows):
    mirror.refusing.add(ARCHIVE)
    [notice] = scrape_night(settings.replace(past_seasons=10), "scores", TODAY).notices
    assert notice.startswith("sportsdataverse scores failed: HTTP 403")
    assert rows(settings, COUNTS)[0][0] == len(played_before(TODAY))
    assert mirror.calls[ARCHIVE] == 2
    assert "nba: sportsdataverse scores is failing" in "\n".join(read_status(settings).problems)


def test_a_moved_game_is_one_game_and_a_short_file_calls_off_none(settings, mirror, rows):
    settings = settings.replace(sources=("sportsdataverse",))
    statuses = (
        "select status, count(*) from rankings.games where season = 2025 and status <> 'final' group by 1"
    )
    scrape_night(settings, "scores", TODAY)
    [(_, scheduled)] = rows(settings, statuses)
    mirror.edits["schedule_2025"] = without([day.replace(year=2025) for day in LOST_DAYS])
    scrape_night(settings, "scores", TODAY)
    assert rows(settings, statuses) == [("scheduled", scheduled)]

    def move_last(table, _name):
        return table.assign(date=table["date"].mask(table.index == table.index[-1], "2025-04-28T23:00Z"))

    mirror.edits["schedule_2025"] = move_last
    scrape_night(settings, "scores", TODAY)
    assert dict(rows(settings, statuses)) == {"scheduled": scheduled}


def test_the_readmes_sources_rank_the_nba_with_no_import(settings, mirror, rows, rankings, pytestconfig):
    [names] = re.findall(r"RANKINGS_SOURCES=([\w,]+)", (pytestconfig.rootpath / "README.md").read_text())
    unknown = ["assists", "blocks", "steals", "fouls", "offensive_rebounds", "plus_minus", "total_turnovers"]
    mirror.edits["box_2024"] = lambda table, _name: table.drop(columns=unknown, errors="ignore")
    settings = settings.replace(sources=tuple(names.split(",")), today=TODAY)
    rankings(settings, "run", "--league=nba")
    assert rows(settings, "select count(rating) from rankings.latest") == [(30,)]
    assert mirror.calls.keys() == {ARCHIVE}
    assert "All is well" in rankings(settings, "status").stdout


def test_games_that_are_never_scored_and_a_team_without_players_are_problems(settings, mirror):
    def unscore(table, _name):
        is_lost = table.index < 115
        completed, names = table["status_type_completed"], table["status_type_name"]
        return table.assign(
            status_type_completed=completed & ~is_lost,
            status_type_name=names.mask(is_lost, "STATUS_SCHEDULED"),
        )

    mirror.edits = {"schedule_2024": unscore, "player_box_2025": lambda table, _: table.query("team_id != 4")}
    settings = settings.replace(sources=("sportsdataverse",))
    assert "2023-24 lacks the results of 115 of its games, from 2023-10-" in night(settings, mirror)[0]
    chicago = [game for game in played_before(TODAY - timedelta(days=1), [2025]) if "CHI" in game]
    problems = "\n".join(read_status(settings.replace(today=TODAY)).problems)
    assert "2023-24 lacks the results of 115" in problems
    assert f"2024-25 lacks player box scores for {len(chicago)} of its games" in problems


def test_an_archive_that_stops_with_the_regular_season_has_stood_still(settings, mirror):
    last = max(game.day for game in WORLD.basketball_season(2025).games if game.stage == "regular")
    mirror.refusing.add(ESPN)
    mirror.edits["_2025"] = without(list(pd.date_range(last + timedelta(days=1), "2025-07-01").date))
    with pytest.raises(SourceError, match=f"no scores after {last}"):
        night(settings, mirror, days_later=(last - TODAY).days + 7)


def test_the_archive_gives_a_result_that_espn_keeps_garbling(settings, mirror, rows):
    game, usual = (
        next(game for game in WORLD.basketball_season(2025).games if game.day == TODAY),
        mirror.intercept,
    )
    night(settings, mirror)
    old, new = (f'"id":"42025{game.number:04}","date":"{start}'.encode() for start in ("", "never"))
    mirror.intercept = lambda request, reply: usual(
        request, Reply(reply.status, reply.body.replace(old, new))
    )
    night(settings, mirror, days_later=4)
    assert rows(settings, COUNTS) == [(len(played_before(mirror.today)),) * 3]
