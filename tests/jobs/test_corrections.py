"""Mistakes by sources are found, asked for again, and leave nothing behind."""

from datetime import date, timedelta
from itertools import accumulate

import pytest

from ranking_core.demo import World, serve
from ranking_core.errors import SourceError
from ranking_core.jobs.ingest import retries
from ranking_core.sources.feed import ScrapeWindow
from tests.drill import faults, mistakes
from tests.drill.faults import on, status
from tests.edge import read_status, refetch_problems, scrape_night, scrape_span
from tests.known_leagues import LEAGUES, NBA

pytestmark = pytest.mark.drill

WORLD = World()
START, LATER = date(2022, 10, 29), date(2022, 11, 4)
"""On the later day, October's pages settle."""
TOPICS = ("scores", "box_scores", "lines")
TESTS = [LEAGUES["test-men"]]
FACTS = """
    select g.game_id, status, home_score, away_score, g.home_team, l.home_spread, (
        select array[count(*), sum(points), sum(minutes)] from rankings.player_box_scores as p
        where p.game_id = g.game_id
    )
    from rankings.games as g left join rankings.lines as l on g.game_id = l.game_id and l.is_closing
    where season = 2023 and g.game_date <= %(day)s order by 1
"""


class Nights:
    def __init__(self, settings, mirror):
        self.settings, self.mirror, self.asked = settings.replace(mirror=mirror.url), mirror, []

    def __call__(self, day, *mistaken, topics=TOPICS, leagues=None):
        """Gives the failures."""
        self.mirror.today, self.settings, failures = day, self.settings.replace(today=day), []
        self.asked = []
        self.mirror.intercept = faults.all_of([self._note, *(on(*mistake) for mistake in mistaken)])
        for topic in topics:
            try:
                scrape_night(self.settings, topic, leagues=leagues)
            except SourceError as error:
                failures.append(str(error))
        return failures

    def _note(self, request, reply):
        self.request = request
        self.asked.append(request.path.rpartition("/")[2])
        return reply

    @property
    def errors(self):
        return "\n".join(p for p in read_status(self.settings).problems if "published" not in p)


@pytest.fixture(scope="module")
def started(new_settings):
    """With last season's scores and box scores, but not its lines, which would be 1,300 calls."""
    with serve(world=WORLD) as mirror:
        night = Nights(new_settings(league_entries=("nba", "test-men"), past_seasons=1), mirror)
        night(START, topics=TOPICS[:2])
        return night.settings.replace(sources=("espn", "cricinfo"))


@pytest.fixture
def night(new_settings, started, monkeypatch):
    monkeypatch.setattr("ranking_core.jobs.ingest.gaps.nightly_window", this_season)
    with serve(world=WORLD) as mirror:
        yield Nights(new_settings(copy_of=started), mirror)


@pytest.fixture
def stopped_mirror():
    with serve(START, WORLD) as mirror:
        yield mirror


def this_season(league, _topic, today, as_of, _past_seasons):
    season = league.season_of(as_of)
    return ScrapeWindow(today, league.first_day(season), league.last_day(season), (league,))


def truth(day):
    season = WORLD.basketball_season(2023)
    return sorted(
        (
            NBA.game_id(game.day, game.home_team, game.away_team),
            "final",
            game.home_score,
            game.away_score,
            game.home_team,
            game.home_spread,
            [
                (season.box_scores.players[game.number, :, :, 0] > 0).sum(),
                game.home_score + game.away_score,
                480 + 50 * game.overtimes,
            ],
        )
        for game in season.games
        if game.day <= day
    )


@pytest.mark.parametrize(
    ("mistaken", "error"),
    [
        ([("/odds", status(404)), ("summary", mistakes.no_players)], "lacks player box scores for"),
        (
            [("scoreboard", mistakes.scores_swapped()), ("summary", mistakes.no_minutes)],
            "but the box score gives",
        ),
        (
            [("summary", mistakes.starters_marked_as_not_playing), ("scoreboard", mistakes.a_day_late())],
            "points",
        ),
    ],
    ids=["gaps", "swapped", "late"],
)
def test_a_catch_up_night_that_goes_wrong_is_noticed_and_the_next_mends_it(night, rows, mistaken, error):
    night(LATER, *mistaken)
    assert error in night.errors
    night(LATER + timedelta(days=1))
    assert rows(night.settings, FACTS, day=LATER) == truth(LATER)
    assert night.errors == ""


def test_retries_pause_longer_and_longer_are_bounded_and_can_be_forced(night, rows, monkeypatch):
    assert list(accumulate(map(retries.pause_days, range(8)))) == [1, 2, 4, 6, 10, 18, 34, 66]
    monkeypatch.setattr(retries, "MOST_RETRIES", 4)
    first_night = "|".join(f"/42023000{number}/odds" for number in range(6))
    asked = []
    for day in range(6):
        night(START + timedelta(days=day + 2), (first_night, status(404)), topics=["lines"])
        asked += rows(night.settings, "select sum(retries) from ingest.pages")[0]
    assert asked == [0, 4, 8, 10, 14, 16]
    night.mirror.intercept = lambda _request, reply: reply
    refetch_problems(night.settings, [NBA])
    assert rows(night.settings, FACTS, day=START) == truth(START)


def test_a_settled_score_is_read_again_within_a_week_or_on_request(night, rows):
    def in_october(reply):
        return mistakes.scores_swapped()(reply) if b'"2022-10-26T' in reply.body else reply

    wrong = ("scoreboard", in_october)
    october = (
        "select home_score from rankings.games where game_date < '2022-11-01' order by game_id desc limit 9"
    )
    night(LATER, wrong, topics=["scores"])
    mistaken, later = rows(night.settings, october), LATER + timedelta(days=1)
    night(later, wrong, topics=["scores"])
    night(later + timedelta(days=1), wrong, topics=["scores"])
    night(later + timedelta(days=2), topics=["scores"])
    assert rows(night.settings, october) == mistaken
    night(later + timedelta(days=9), topics=["scores"])
    assert night.asked == ["robots.txt", *["scoreboard"] * 9]
    right = rows(night.settings, october)
    assert right != mistaken

    night.mirror.intercept = on(*wrong)
    for refetch, expected in ((False, right), (True, mistaken)):
        scrape_span(night.settings, [NBA], date(2022, 10, 31), date(2022, 10, 31), refetch)
        assert rows(night.settings, october) == expected


def test_a_few_results_can_be_withdrawn_and_many_are_a_failure(night, rows):
    results = "select count(*) from rankings.games where season = 2023 and status = 'final'"
    [(played,)] = rows(night.settings, results)
    [failure] = night(START, ("scoreboard", mistakes.results_dropped(9)), topics=["scores"])
    assert f"it lacks 9 of the {played} results that it once listed" in failure
    assert night(START, ("scoreboard", mistakes.listed_twice()), topics=["scores"]) == []
    assert night(START) == []
    assert rows(night.settings, results) == [(played,)]
    assert night.errors == ""


def test_an_empty_reply_in_the_playoffs_cancels_nothing(new_settings, rows):
    day = next(game.day for game in WORLD.basketball_season(2023).games if game.stage == "playoff")
    with serve(world=WORLD) as mirror:
        night = Nights(new_settings(sources=("espn",)), mirror)
        only_playoffs = mistakes.edited(
            lambda month: month.update(events=[e for e in month["events"] if e["season"]["type"] == 3])
        )
        mirror.today, mirror.intercept = day, on("scoreboard", only_playoffs)
        scrape_span(night.settings.replace(today=day, sources=("espn",)), [NBA], day, day)
        before = rows(night.settings, "select status, stage from rankings.games")
        assert set(before) == {("scheduled", "playoff")}
        mirror.intercept = on("scoreboard", mistakes.no_events)
        with pytest.raises(SourceError, match=f"it lists no games on {day}"):
            scrape_span(night.settings.replace(today=day), [NBA], day, day)
    assert rows(night.settings, "select status, stage from rankings.games") == before


def test_a_match_that_is_withdrawn_from_its_page_goes_and_empty_years_are_asked_for_again(night, rows):
    matches = "select game_id from rankings.games where league = 'test-men' order by 1"
    cricket = {"topics": ["matches"], "leagues": TESTS}
    night(START, ("match_results", mistakes.empty_year), **cricket)
    night(START + timedelta(days=1), ("match_results", mistakes.invented_match), **cricket)
    with_invented = rows(night.settings, matches)
    night(START + timedelta(days=2), **cricket)
    this_year = [match.game_id for match in WORLD.cricket_year("test-men", 2022) if match.end_date <= START]
    assert set(with_invented) - set(rows(night.settings, matches)) == {(f"9{this_year[-1]}",)}
    assert {(match,) for match in this_year} < set(with_invented)


def test_health_is_left_alone_by_a_run_that_asks_nothing_and_by_a_replay(night, rows):
    feed = (
        "select last_success, last_error, is_standby from rankings.feeds where source = 'espn' order by topic"
    )
    night(LATER, topics=["scores"])
    night(LATER, ("scoreboard", status(403)), topics=["scores"])
    before = rows(night.settings, feed)
    assert night(START, topics=["scores"]) == []
    night.mirror.today = LATER
    scrape_span(night.settings.replace(today=LATER), [NBA], date(2022, 9, 1), date(2022, 9, 2))
    assert rows(night.settings, feed) == before
    assert "espn scores is failing" in night.errors


def test_the_source_that_failed_is_named_and_its_standbys_error_expires(night, rows):
    night.settings = night.settings.replace(sources=("espn", "sportsdataverse", "basketball_reference"))
    night(LATER, ("scoreboard|parquet|NBA_", status(403)), topics=["scores"])
    assert rows(night.settings, "select source from rankings.problems where source is not null") == [
        ("espn",)
    ]
    errors = "select count(last_error) from rankings.feeds"
    assert rows(night.settings, errors) == [(3,)]
    night(LATER + timedelta(days=1), topics=["scores"])
    assert rows(night.settings, errors) == [(0,)]


def test_a_scoreboard_that_stands_still_is_an_error_from_the_first_morning(night, stopped_mirror):
    still = ("scoreboard", lambda _: stopped_mirror.answer(night.request))
    night(START, still, topics=["scores"])
    night(START + timedelta(days=1), still, topics=["scores"])
    assert f"nba: {START}-" in night.errors
    assert "has no result, and is not postponed" in night.errors
    night.settings = night.settings.replace(sources=("espn", "sportsdataverse"))
    night(START + timedelta(days=2), still, topics=["scores"])
    assert f"espn has stood still: it lacks the result of {START}-" in night.errors
    night(START + timedelta(days=2))
    assert night.errors == ""


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        (mistakes.called_cancelled, "is cancelled, says espn"),
        (mistakes.results_dropped(), "has left the schedule of espn"),
        (mistakes.sides_reversed(1), "the arena of"),
    ],
    ids=["cancelled", "dropped", "reversed"],
)
def test_one_odd_game_is_an_error_until_it_is_mended(night, rows, mistake, error):
    day = START + timedelta(days=2)
    night(day, ("scoreboard", mistake))
    assert error in night.errors
    night(day + timedelta(days=1))
    assert (rows(night.settings, FACTS, day=day), night.errors) == (truth(day), "")


def test_the_archive_is_asked_about_a_game_that_espn_keeps_calling_cancelled(night, rows):
    def in_october(reply):
        return mistakes.called_cancelled(reply) if b'"2022-10-26T' in reply.body else reply

    night.settings = night.settings.replace(sources=("espn", "sportsdataverse"))
    statuses = "select distinct status from rankings.games where game_date = '2022-10-31'"
    night(date(2022, 11, 1), ("scoreboard", in_october), topics=["scores"])
    assert ("cancelled",) in rows(night.settings, statuses)
    night(date(2022, 11, 2), ("scoreboard", in_october), topics=["scores"])
    assert rows(night.settings, statuses) == [("final",)]
