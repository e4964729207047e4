import gzip
import json
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.errors import SourceError
from ranking_core.jobs.ingest.pages import parse_reply
from ranking_core.leagues.records import Absence, BoxScore, Future, Game, PlayerBoxScore, Reject
from ranking_core.sources.basketball.espn import SOURCE, box_scores, injuries, odds, scores
from ranking_core.sources.feed import Page, ScrapeWindow
from tests.sources.samples import NBA

DAY = date(2024, 1, 15)
PAGE = Page("https://server/page", DAY)
GAME = {"home": "POR", "away": "GSW", "status": "final"}


@pytest.fixture
def capture(shared):
    def read(pattern):
        [path] = shared.glob(f"captures/espn_[no]*/*{pattern}*")
        return gzip.decompress(path.read_bytes())

    return read


def event(home="9", away="17", *, season_type=2, kind="STD", status="STATUS_FINAL", when="2024-01-16T03:00Z"):
    sides = [("away", away, "99"), ("home", home, "101")]
    competition = {
        "type": {"abbreviation": kind},
        "status": {"type": {"name": status, "completed": status == "STATUS_FINAL"}},
        "competitors": [{"homeAway": side, "team": {"id": id}, "score": score} for side, id, score in sides],
    }
    return {"id": "1", "date": when, "season": {"type": season_type}, "competitions": [competition]}


def scoreboard(*events):
    return scores.parse(json.dumps({"events": events}).encode(), PAGE, NBA)


def listing(*items, page=1, pages=1):
    return json.dumps({"pageIndex": page, "pageCount": pages, "items": items}).encode()


def lines(*items, **paging):
    return odds.parse_lines(listing(*items, **paging), PAGE._replace(context=GAME), NBA)


def test_a_captured_scoreboard(capture):
    games = scores.parse(capture("scoreboard_20240115"), PAGE, NBA)
    assert len(games) == 11
    assert {game.game_date for game in games} == {DAY}  # Five began on the 16th in UTC.
    tip_off = datetime(2024, 1, 16, 0, 30, tzinfo=UTC)
    assert games[7] == Game(
        "2024-01-15-BKN-MIA",
        2024,
        DAY,
        "regular",
        "final",
        "BKN",
        "MIA",
        False,
        95,
        96,
        tip_off,
        "401585190",
        1,
        "Barclays Center",
    )


@pytest.mark.parametrize("name", ["no_games", "preseason_neutral_non_nba", "preseason_scheduled"])
def test_captured_days_without_league_games(capture, name):
    assert scores.parse(capture(name), PAGE, NBA) == []


@pytest.mark.parametrize(
    ("name", "game_id", "players", "first_line", "home_totals"),
    [
        (
            "old_column_order",
            "2024-01-08-BOS-IND",
            21,
            ("BOS", "espn:3213", "Al Horford", 32, 11, 4, 5, 3, 4, 0, 0, 0, 6, 0, 0, 1, 1, 1, -9),
            ("IND", 240, 133, 48, 91, 19, 40, 18, 22, 9, 30, 29, 6, 7, 13, 23),
        ),
        (
            "new_column_order",
            "2024-03-17-ORL-TOR",
            26,
            ("TOR", "espn:2489663", "Kelly Olynyk", 26, 11, 5, 8, 1, 1, 0, 0, 1, 3, 3, 1, 0, 3, 5, -11),
            ("ORL", 240, 111, 43, 85, 11, 36, 14, 20, 10, 29, 22, 7, 4, 15, 16),
        ),
    ],
)
def test_captured_box_scores(capture, name, game_id, players, first_line, home_totals):
    *lines, away, home = box_scores.parse(capture(name), PAGE._replace(context={"game_id": game_id}), NBA)
    assert [type(line) for line in lines] == [PlayerBoxScore] * players  # And none of today's injuries.
    assert lines[0] == PlayerBoxScore(game_id, *first_line)
    assert home == BoxScore(game_id, *home_totals)
    assert sum(line.points for line in lines) == home.points + away.points


def test_a_captured_summary_before_tip_off_has_no_box_score(capture):
    assert not list(box_scores.parse(capture("pregame"), PAGE._replace(context={"game_id": "any"}), NBA))


def test_a_summary_of_another_game_is_refused(capture):
    page = PAGE._replace(context={"game_id": "2024-01-08-DAL-NOP"})
    with pytest.raises(SourceError, match="IND and BOS"):
        list(box_scores.parse(capture("old_column_order"), page, NBA))


@pytest.mark.parametrize("feed", SOURCE.feeds, ids=lambda feed: feed.topic)
def test_the_captured_error_is_never_read_as_nothing(capture, feed):
    with pytest.raises(SourceError, match="shape"):
        parse_reply(feed, PAGE._replace(context=GAME | {"game_id": "any"}), capture("404_error"), NBA)


def test_the_captured_injury_report(capture):
    report = list(injuries.parse(capture("injuries"), PAGE, NBA))
    assert report[1] == Absence(
        DAY, "ATL", "Jock Landale", "out", "espn:3146557", "injury", date(2026, 10, 1)
    )
    assert [sum(row.status == status for row in report) for status in ("out", "day_to_day")] == [123, 4]
    assert all(row.outside_id for row in report)


def test_captured_lines(capture):
    [closing] = odds.parse_lines(capture("final_with_live_provider"), PAGE._replace(context=GAME), NBA)
    assert closing[4:] == (True, 2.5, 227.5, 130, -150)
    to_come = PAGE._replace(context=GAME | {"status": "scheduled"})
    [current] = odds.parse_lines(capture("401909960"), to_come, NBA)
    assert current[4:] == (False, -14.5, 221.5, -1040, 670)


def test_the_captured_title_market(capture):
    prices = odds.parse_futures(listing(json.loads(capture("futures"))), PAGE, NBA)
    assert prices[:3] == [Future(DAY, "SAS", 295), Future(DAY, "OKC", 475), Future(DAY, "PHI", 800)]
    assert len({price.team for price in prices}) == 30


def test_sides_are_read_by_name_and_the_date_is_new_yorks():
    [game] = scoreboard(event())
    assert (game.game_date, game.home_team, game.home_score, game.away_team) == (DAY, "GSW", 101, "BKN")


@pytest.mark.parametrize(
    ("details", "stage", "status"),
    [
        ({"kind": "CC"}, "cup_final", "final"),
        ({"season_type": 5}, "play_in", "final"),
        ({"season_type": 3, "status": "STATUS_SCHEDULED"}, "playoff", "scheduled"),
        ({"status": "STATUS_IN_PROGRESS"}, "regular", "scheduled"),
        ({"status": "STATUS_POSTPONED"}, "regular", "postponed"),
        ({"status": "STATUS_CANCELED"}, "regular", "cancelled"),
    ],
)
def test_stages_and_statuses(details, stage, status):
    [game] = scoreboard(event(**details))
    assert (game.stage, game.status, game.home_score) == (stage, status, 101 if status == "final" else None)


def test_only_games_between_franchises_count():
    unset = event("-1", "-2", season_type=3, status="STATUS_SCHEDULED")
    assert scoreboard(event(kind="ALLSTAR"), event(season_type=1), unset) == []
    assert [type(record) for record in scoreboard(event(), event(home="111"))] == [Game, Reject]


def test_a_scoreboard_at_its_limit_may_be_truncated():
    with pytest.raises(SourceError, match="limit"):
        scoreboard(*[event()] * scores.LIMIT)


def test_a_season_takes_nine_calls_newest_first():
    pages = list(scores.plan(ScrapeWindow(DAY, date(2023, 8, 1), date(2024, 7, 31), (NBA,))))
    assert [page.through.month for page in pages] == [6, 5, 4, 3, 2, 1, 12, 11, 10]


def test_odd_quotes():
    def item(spread, moneyline, provider="100"):
        home = {"close": {"pointSpread": {"american": spread}, "moneyLine": {"american": moneyline}}}
        return {"provider": {"id": provider}, "homeTeamOdds": home}

    assert lines(item("PK", "EVEN"))[0][5:] == (0, None, 100, None)
    assert lines(item("-110", "-130"))[0][5:] == (None, None, -130, None)
    assert lines(item("OFF", "OFF"), item("+3", "OFF", provider="40"))[0].home_spread == 3
    assert lines(item("-20", "-5000", provider="59")) == lines() == []
    assert lines(page=1, pages=2)[0].url == "https://server/page?page=2"


def test_a_title_market_with_few_teams_is_refused_in_season():
    books = [{"team": {"$ref": "/teams/9?lang=en"}, "value": "+400"}]
    body = listing({"id": 2564, "futures": [{"provider": {"id": "100"}, "books": books}]})
    with pytest.raises(SourceError, match="only 1 teams"):
        odds.parse_futures(body, PAGE, NBA)
    assert len(odds.parse_futures(body, PAGE._replace(through=date(2024, 6, 10)), NBA)) == 1


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["events", "items", "injuries", "id", "header"]), inner, max_size=3)
    ),
    max_leaves=6,
)


@given(st.sampled_from(SOURCE.feeds), JSON.map(lambda value: json.dumps(value).encode()) | st.binary())
def test_nonsense_gives_no_record_and_no_other_error(feed, body):
    page = PAGE._replace(context=GAME | {"game_id": "any"})
    try:
        records = parse_reply(feed, page, body, NBA).records
    except SourceError:
        records = []
    assert records == []
