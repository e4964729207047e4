"""Scraping the simulated ESPN, and the faults that users of such tools have reported."""

import json
from datetime import date, time, timedelta

import pytest

from ranking_core.demo import Reply, World, serve
from ranking_core.errors import InputError, SourceError
from ranking_core.jobs import clock
from ranking_core.jobs.ingest import feed_scraper
from ranking_core.sources.basketball.espn import box_scores
from tests.edge import probe_sources, reparse_replies, scrape_night, scrape_span
from tests.known_leagues import LEAGUES, NBA

TODAY = date(2025, 1, 15)
YESTERDAY = TODAY - timedelta(days=1)
GAMES = "select * from rankings.games order by game_id"
WORLD = World()


@pytest.fixture
def mirror():
    with serve(TODAY, WORLD) as mirror:
        yield mirror


@pytest.fixture(scope="module")
def scraped(new_settings):
    with serve(TODAY, WORLD) as mirror:
        settings = new_settings(mirror=mirror.url, sources=("espn",))
        scrape_night(settings, "scores", TODAY)
        assert mirror.calls.total() < 24
    return settings


@pytest.fixture
def settings(new_settings, scraped, mirror):
    """Two seasons of scores."""
    return new_settings(copy_of=scraped, mirror=mirror.url)


def rewrite(mirror, path_end, change):
    """From now on, `change` edits the JSON of each such reply in place."""

    def intercept(request, reply):
        if not request.path.endswith(path_end):
            return reply
        content = json.loads(reply.body)
        change(content)
        return Reply(body=json.dumps(content).encode())

    mirror.intercept = intercept


def rewrite_game(mirror, game, change):
    def in_scoreboard(content):
        for event in content["events"]:
            if event["id"] == f"42025{game.number:04}":
                change(event["competitions"][0])

    rewrite(mirror, "scoreboard", in_scoreboard)


def games_on(day):
    return [game for game in WORLD.basketball_season(2025).games if game.day == day]


def stored(rows, settings, game, columns):
    query = f"select {columns} from rankings.games where game_date = %(day)s and home_team = %(home)s"
    return rows(settings, query, day=game.day, home=game.home_team)


def test_a_first_run_covers_this_season_and_the_last(settings, rows):
    played = [
        game for year in (2024, 2025) for game in WORLD.basketball_season(year).games if game.day < TODAY
    ]
    query = "select game_date, home_team, home_score, away_score from rankings.games where status = 'final'"
    assert sorted(rows(settings, query)) == sorted(
        (game.day, game.home_team, game.home_score, game.away_score) for game in played
    )
    assert rows(settings, "select source, data_through, is_stale from rankings.freshness") == [
        ("espn", YESTERDAY, False)
    ]


def test_a_second_run_changes_nothing_and_leaves_settled_months_alone(settings, mirror, rows):
    before = rows(settings, GAMES), rows(settings, "select count(*) from ingest.replies")
    assert not scrape_night(settings, "scores", TODAY).changed.total()
    assert (rows(settings, GAMES), rows(settings, "select count(*) from ingest.replies")) == before
    assert mirror.calls.total() == 1 + 6  # robots.txt, and January to June.


def test_missed_nights_heal(settings, mirror, rows):
    mirror.today = date(2025, 3, 10)
    scrape_night(settings, "scores", mirror.today)
    query = "select min(game_date) from rankings.games where status = 'scheduled'"
    assert rows(settings, query) == [(mirror.today,)]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(403, b'{"events": []}'), "HTTP 403"),
        (Reply(429, b'{"events": []}'), "HTTP 429"),
        (Reply(body=b'{"events": []}'), "lists no games"),
        (Reply(body=b'{"events": [{"id"'), "cut short"),
        (Reply(body=b"<html>Are you a robot?</html>"), "not JSON"),
        (Reply(body=b'{"games": []}'), "shape"),
    ],
)
def test_a_bad_reply_is_a_failure_and_never_no_games(settings, mirror, rows, reply, cause):
    before = rows(settings, GAMES)
    mirror.intercept = lambda request, fine: reply if request.query.get("dates") == "202501" else fine
    with pytest.raises(SourceError, match=f"espn: .*{cause}"):
        scrape_night(settings, "scores", TODAY)
    assert rows(settings, GAMES) == before
    assert cause in rows(settings, "select last_error from rankings.freshness")[0][0]
    mirror.intercept = lambda _request, fine: fine
    mirror.today += timedelta(days=1)
    scrape_night(settings, "scores", mirror.today)
    assert rows(settings, "select last_error from rankings.freshness") == [(None,)]


def test_silence_on_a_day_with_scheduled_games_is_a_failure(settings, mirror):
    todays = {f"42025{game.number:04}" for game in games_on(TODAY)}
    rewrite(
        mirror, "scoreboard", lambda c: c.update(events=[e for e in c["events"] if e["id"] not in todays])
    )
    with pytest.raises(SourceError, match=f"no games on {TODAY}, when {len(todays)} are scheduled"):
        scrape_night(settings, "scores", TODAY)


def test_a_true_day_off_succeeds_and_says_so(settings, mirror, caplog):
    caplog.set_level("INFO")
    mirror.today = date(2025, 7, 20)
    scrape_night(settings, "scores", mirror.today)
    assert "NBA: no source lists a game on 2025-07-19" in caplog.text


def test_a_stuck_score_waits_and_a_correction_arrives(settings, mirror, rows):
    game = games_on(TODAY)[0]

    def next_night(change):
        mirror.today += timedelta(days=1)
        rewrite_game(mirror, game, change)
        scrape_night(settings, "scores", mirror.today)
        return stored(rows, settings, game, "status, home_score")

    stuck = {"type": {"name": "STATUS_IN_PROGRESS", "completed": False}}
    assert next_night(lambda listed: listed.update(status=stuck)) == [("scheduled", None)]
    assert next_night(lambda listed: listed["competitors"][0].update(score="177")) == [("final", 177)]
    assert next_night(lambda listed: None) == [("final", game.home_score)]


def test_a_postponed_game_is_kept_and_stops_nothing(settings, mirror, rows):
    game, *others = games_on(TODAY)
    mirror.today += timedelta(days=1)
    postponed = {"type": {"name": "STATUS_POSTPONED", "completed": False}}
    rewrite_game(mirror, game, lambda listed: listed.update(status=postponed))
    scrape_span(settings, [NBA], TODAY, TODAY)
    assert stored(rows, settings, game, "status, winner") == [("postponed", None)]
    assert rows(settings, "select count(distinct game_id) from rankings.box_scores") == [(len(others),)]


def test_a_game_that_leaves_the_schedule_is_called_off(settings, mirror, rows):
    game = games_on(TODAY + timedelta(days=3))[0]
    gone = f"42025{game.number:04}"
    rewrite(mirror, "scoreboard", lambda c: c.update(events=[e for e in c["events"] if e["id"] != gone]))
    scrape_night(settings, "scores", TODAY)
    assert stored(rows, settings, game, "status") == [("postponed",)]


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [("freeThrowsMade-freeThrowsAttempted", "0-60", "shots add up"), ("assists", "3", "plausible")],
)
def test_a_row_that_fails_a_check_is_set_aside_and_the_rest_load(settings, mirror, rows, name, value, reason):
    def spoil(summary):
        if summary["header"]["id"] == f"42025{games_on(YESTERDAY)[0].number:04}":
            cells = summary["boxscore"]["teams"][0]["statistics"]
            next(cell for cell in cells if cell["name"] == name)["displayValue"] = value

    rewrite(mirror, "summary", spoil)
    scrape_span(settings, [NBA], YESTERDAY, YESTERDAY)
    assert rows(settings, "select count(*) from rankings.box_scores") == [(2 * len(games_on(YESTERDAY)) - 1,)]
    [(given,)] = rows(settings, "select reason from rankings.rejects")
    assert reason in given


def test_a_game_without_a_line_is_no_failure(settings, mirror, rows):
    mirror.intercept = lambda request, fine: Reply(404) if request.path.endswith("odds") else fine
    scrape_span(settings, [NBA], YESTERDAY, YESTERDAY)
    assert rows(settings, "select count(*) from rankings.lines") == [(0,)]


def test_a_long_run_of_missing_lines_is_a_failure_and_settles_none(settings, mirror, rows):
    first = date(2024, 11, 5)
    span = (settings, [NBA], first, first + timedelta(days=7))
    mirror.intercept = lambda request, fine: Reply(404) if request.path.endswith("odds") else fine
    with pytest.raises(SourceError, match="30 pages in a row are missing"):
        scrape_span(settings.replace(today=TODAY), *span[1:])
    assert mirror.calls["sports.core.api.espn.com"] == 1 + 30
    mirror.intercept = lambda _request, fine: fine
    scrape_span(*span)
    games = sum(len(games_on(first + timedelta(days=n))) for n in range(8))
    assert rows(settings, "select count(*) from rankings.lines where is_closing") == [(games,)]


def test_box_scores_fill_in_newest_first_and_resume(settings, mirror, rows):
    asked = []

    def refuse_the_fourth(request, fine):
        asked.extend(request.query.values() if "event" in request.query else ())
        return Reply(403) if len(asked) == 4 and "event" in request.query else fine

    mirror.intercept = refuse_the_fourth
    first, last = date(2024, 11, 5), date(2024, 11, 7)
    with pytest.raises(SourceError, match="403"):
        scrape_span(settings, [NBA], first, last)
    assert rows(settings, "select game_date, count(*) from rankings.box_scores group by 1") == [(last, 6)]
    scrape_span(settings, [NBA], first, last)
    games = sum(len(games_on(first + timedelta(days=n))) for n in range(3))
    assert rows(settings, "select count(*) from rankings.box_scores") == [(2 * games,)]


def test_a_changed_source_is_not_asked_for_every_page(settings, mirror):
    mirror.intercept = lambda _request, _fine: Reply(body=b"{}")
    with pytest.raises(SourceError, match="shape"):
        scrape_night(settings, "box_scores", TODAY)
    assert mirror.calls.total() == 1 + feed_scraper.MOST_BAD_PAGES_IN_A_ROW


def test_a_mended_parser_reads_saved_replies_without_fetching(settings, mirror, rows, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(box_scores, "COUNTS", ("renamed",))
        with pytest.raises(SourceError, match="shape"):
            scrape_night(settings, "box_scores", TODAY)
    calls = mirror.calls.total()
    reparse_replies(settings)
    assert rows(settings, "select count(*) from rankings.box_scores") == [
        (2 * feed_scraper.MOST_BAD_PAGES_IN_A_ROW,)
    ]
    assert not reparse_replies(settings).changed.total()
    assert mirror.calls.total() == calls


def test_undated_reports_are_stored_under_the_day_of_the_run(settings, rows):
    for topic in ("futures", "injuries"):
        scrape_night(settings, topic, TODAY)
    assert rows(settings, "select date, count(*) from rankings.futures group by 1") == [(TODAY, 30)]
    assert rows(settings, "select distinct date from rankings.absences") == [(TODAY,)]


def test_without_a_mirror_the_past_has_no_undated_reports_and_the_future_is_refused(settings, rows):
    unmirrored = settings.replace(mirror=None, sources=())
    assert not scrape_night(unmirrored, "futures", TODAY).read
    with pytest.raises(InputError, match="in the future"):
        scrape_night(unmirrored, "futures", date(2999, 1, 1))


def test_check_sources_says_what_it_found(settings, mirror):
    [espn] = probe_sources(settings, as_of=TODAY)
    assert espn == ("espn", "nba", True, f"scores: {len(games_on(TODAY))} Game records")
    mirror.intercept = lambda _request, _fine: Reply(403)
    [espn] = probe_sources(settings, as_of=TODAY)
    assert not espn.is_working
    assert "HTTP 403" in espn.found


def test_one_page_that_the_source_cannot_make_holds_up_no_other(settings, mirror, rows):
    broken = f"42025{games_on(YESTERDAY)[0].number:04}"
    mirror.intercept = lambda request, fine: Reply(500) if request.query.get("event") == broken else fine
    first = YESTERDAY - timedelta(days=1)
    with pytest.raises(SourceError, match="HTTP 500"):
        scrape_span(settings, [NBA], first, YESTERDAY)
    games = len(games_on(first) + games_on(YESTERDAY))
    assert rows(settings, "select count(distinct game_id) from rankings.box_scores") == [(games - 1,)]


def test_what_is_fetched_during_the_games_does_not_reach_their_forecasts(settings, mirror, rows, monkeypatch):
    def fetch():
        for topic in ("futures", "injuries"):
            scrape_night(settings, topic, TODAY)
        return set(rows(settings, "select team, player_name from rankings.absences"))

    morning = fetch()
    monkeypatch.setattr(clock, "MORNING", time(23, 45))
    mirror.today += timedelta(days=20)
    playing = {team for game in games_on(TODAY) for team in (game.home_team, game.away_team)}
    changed = {team for team, _ in fetch() ^ morning}
    assert changed
    assert not changed & playing
    days = rows(settings, "select date, count(*) from rankings.futures group by 1 order by 1")
    assert days == [(TODAY, 30), (TODAY + timedelta(days=1), 30)]


def test_an_injury_report_that_falls_silent_is_a_failure(settings, mirror):
    scrape_night(settings, "injuries", TODAY)
    rewrite(mirror, "injuries", lambda report: report.update(injuries=[]))
    with pytest.raises(SourceError, match="lists nobody"):
        scrape_night(settings, "injuries", TODAY)


def test_reading_a_refused_listing_again_calls_off_nothing(settings, mirror, rows):
    before = rows(settings, GAMES)
    mirror.intercept = lambda r, fine: Reply(body=b'{"events": []}') if "202504" in r.query.values() else fine
    with pytest.raises(SourceError, match="lists no games"):
        scrape_night(settings, "scores", TODAY)
    reparse_replies(settings, since=TODAY)
    assert rows(settings, GAMES) == before


def test_a_pass_that_asks_for_nothing_does_not_hide_a_block(new_settings, mirror, rows):
    settings, tests = new_settings(mirror=mirror.url, sources=("cricinfo",)), [LEAGUES["test-men"]]
    scrape_night(settings, "matches", TODAY, tests, reaches_back=True)
    mirror.intercept = lambda _request, _fine: Reply(403)
    with pytest.raises(SourceError):
        scrape_night(settings, "matches", TODAY, tests)
    scrape_night(settings, "matches", TODAY, tests, reaches_back=True)
    assert "403" in rows(settings, "select last_error from rankings.freshness")[0][0]
