"""Basketball-Reference and The Odds API, behind and beside the simulated ESPN."""

import gzip
import json
import logging
import re
from datetime import date, timedelta
from io import StringIO

import pytest

from ranking_core.demo import Reply, World, serve
from ranking_core.errors import SourceError
from tests.edge import import_files, scrape_night, scrape_span
from tests.known_leagues import NBA
from tests.sources import samples

WORLD = World()
SEASON = WORLD.basketball_season(2025)
OPENING_NIGHT = SEASON.opening_night
TODAY = OPENING_NIGHT + timedelta(days=1)
PLAYED = [game for game in SEASON.games if game.day == OPENING_NIGHT]
TONIGHT = [game for game in SEASON.games if game.day == TODAY]
KEY = "k3y-0f-the-0dds-api"
SCORES = (
    "select game_id, home_team, home_score, away_score from rankings.games where status = 'final' order by 1"
)


def scores_of(game):
    return {game.home_team: game.home_score, game.away_team: game.away_score}


def basketball_reference(path):
    if path.endswith("_games.html"):
        return samples.reference_schedule([], 2025, ["october", "november", "december"])
    if path.endswith("october.html"):
        cells = [{"home_pts": game.home_score, "visitor_pts": game.away_score} for game in PLAYED]
        return samples.reference_schedule(
            (game.day, game.home_team, game.away_team, points)
            for game, points in zip(PLAYED, cells, strict=True)
        )
    home = NBA.team_code(re.fullmatch(r"/boxscores/\d{9}(\w+)\.html", path)[1])
    return samples.reference_box_score(next(scores_of(game) for game in PLAYED if game.home_team == home))


def the_odds_api(path):
    if "winner" in path:
        return [samples.odds_title_market(dict.fromkeys(NBA.teams, 31.5))]
    return [samples.odds_event(TODAY, game.home_team, game.away_team, (30,)) for game in TONIGHT]


@pytest.fixture
def mirror():
    """A host whose name contains a key of `refusals` answers with its value."""

    def intercept(request, reply):
        if refusals := [refusal for name, refusal in mirror.refusals.items() if name in request.host]:
            return refusals[0]
        if request.path == "/robots.txt":
            return reply
        if request.host == "www.basketball-reference.com":
            return Reply(body=basketball_reference(request.path))
        if request.host == "api.the-odds-api.com" and request.query["apiKey"] == KEY:
            echoed = [event | {"asked_with": KEY} for event in the_odds_api(request.path)]
            return Reply(body=json.dumps(echoed).encode())
        if request.host == "cricsheet.org":
            return Reply(body=samples.zipped({"900001.json": samples.cricsheet_json()}))
        return reply

    with serve(TODAY, WORLD) as mirror:
        mirror.refusals, mirror.intercept = {}, intercept
        yield mirror


@pytest.fixture
def settings(new_settings, mirror):
    return new_settings(mirror=mirror.url, sources=("espn", "odds_api", "basketball_reference"))


@pytest.fixture
def root_log(caplog):
    """All that reaches the root logger. `caplog` also listens to loggers that are cut off from it."""
    handler = logging.StreamHandler(StringIO())
    caplog.set_level("DEBUG")
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def scrape_opening_night(settings):
    scrape_span(settings, [NBA], OPENING_NIGHT, OPENING_NIGHT)


def test_basketball_reference_serves_when_espn_is_off(settings, mirror, rows):
    scrape_opening_night(settings.replace(sources=("basketball_reference",)))
    assert {row[1:] for row in rows(settings, SCORES)} == {
        (game.home_team, game.home_score, game.away_score) for game in PLAYED
    }
    assert rows(settings, "select count(*) from rankings.player_box_scores") == [(2 * len(PLAYED),)]
    assert mirror.calls.keys() == {"www.basketball-reference.com"}


def test_it_takes_over_from_a_failing_espn_which_wins_when_it_is_back(settings, mirror, rows):
    sources = (
        "select distinct source from rankings.box_scores union select source from rankings.player_box_scores"
    )
    mirror.refusals["espn"] = Reply(403)
    with pytest.raises(
        SourceError,
        match=r"^Could not scrape lines for nba\. espn: it has not listed the games \(HTTP 403[^;]*$",
    ):
        scrape_opening_night(settings)
    assert rows(settings, sources) == [("basketball_reference",)]
    scores = rows(settings, SCORES)
    assert len(scores) == len(PLAYED)

    mirror.refusals.clear()
    scrape_opening_night(settings)
    assert (rows(settings, sources), rows(settings, SCORES)) == ([("espn",)], scores)
    differences = "select distinct relation, kept_source, other_source from rankings.disagreements"
    assert rows(settings, differences) == [("box_scores", "espn", "basketball_reference")]
    assert rows(settings, "select distinct source from rankings.feeds where is_standby") == [
        ("basketball_reference",)
    ]


def test_a_captured_box_score_finds_the_imported_players(settings, mirror, shared, rows, tmp_path):
    for kind in ("team_box", "player_box"):
        header, *lines = gzip.decompress(
            (shared / f"data/nba/{kind}/2016-17.csv.gz").read_bytes()
        ).splitlines()
        game = [line for line in lines if re.search(b"2017-01-01,(ATL|SAS)", line)]
        samples.written(tmp_path, b"\n".join([header, *game]), f"{kind}.csv")
    import_files(settings, [tmp_path])
    players = "select player_id, points, assists from rankings.player_box_scores order by 1"
    imported = rows(settings, players)
    page = samples.captured(shared, "basketball_reference/boxscore_201701010ATL_overtime.html")
    mirror.intercept = lambda request, reply: Reply(body=page) if "201701010ATL" in request.path else reply
    tally = scrape_night(settings.replace(sources=("basketball_reference",)), "box_scores", date(2017, 1, 2))
    assert tally.changed["player_box_scores"] == len(imported) == 21
    assert rows(settings, players) == imported


def test_a_block_by_both_names_each_cause(settings, mirror):
    mirror.refusals = {"espn": Reply(403), "reference": Reply(429)}
    with pytest.raises(SourceError, match=r"espn: HTTP 403.*basketball_reference: HTTP 429: it has blocked"):
        scrape_night(settings, "scores", TODAY)


@pytest.mark.parametrize("sources", [("espn", "odds_api"), ("odds_api", "espn")])
def test_the_preferred_odds_win_and_espns_differences_are_recorded(settings, rows, sources):
    scrape_night(settings.replace(sources=("espn",)), "futures", TODAY)
    scrape_night(settings.replace(sources=sources, odds_api_key=KEY), "futures", TODAY)
    assert rows(settings, "select distinct source from rankings.futures") == [sources[:1]]
    assert rows(settings, "select distinct kept_source, other_source from rankings.disagreements") == [
        sources
    ]


def test_without_a_key_the_odds_api_is_never_asked(settings, mirror):
    mirror.refusals["espn"] = Reply(403)
    with pytest.raises(SourceError):
        scrape_night(settings, "futures", TODAY)
    assert "api.the-odds-api.com" not in mirror.calls


def test_having_no_past_lines_does_not_hide_espns_failure(settings, mirror):
    mirror.refusals["core.api.espn"] = Reply(403)
    with pytest.raises(SourceError, match=r"Could not scrape lines for nba\. espn: HTTP 403"):
        scrape_opening_night(settings.replace(odds_api_key=KEY))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(401, KEY.encode()), "credits are used up"),
        (Reply(500), "HTTP 500"),
        (Reply(body=KEY.encode()), "is not JSON"),
        (Reply(body=b"[]" * 50, is_cut_short=True), "cut short"),
    ],
    ids=["401", "500", "echo", "cut"],
)
def test_a_failure_of_the_odds_api_shows_but_its_key_does_not(settings, mirror, rows, root_log, reply, cause):
    answer = mirror.intercept
    mirror.intercept = lambda request, usual: reply if "apiKey" in request.query else answer(request, usual)
    assert scrape_night(settings.replace(odds_api_key=KEY), "futures", TODAY).read["futures"] == 30
    ((error,),) = rows(settings, "select last_error from rankings.freshness where source = 'odds_api'")
    assert cause in error
    assert cause in root_log.getvalue()
    assert KEY not in error + root_log.getvalue()


def test_a_night_on_imports_cricsheet_and_the_odds_api_alone(settings, mirror, rankings, rows, tmp_path):
    games = [game for game in SEASON.games if game.day <= TODAY + timedelta(days=3)]
    lines = [
        f"{game.day},{game.home_team},{game.away_team},regular,"
        + (f"{game.home_score},{game.away_score}" if game.day < TODAY else ",")
        for game in games
    ]
    header = samples.FILES["games"].splitlines()[0]
    import_files(settings, [samples.written(tmp_path, "\n".join([header, *lines]))])
    licensed = settings.replace(sources=("odds_api", "cricsheet"), odds_api_key=KEY)

    result = rankings(licensed, "run", "--as-of", TODAY, "--league", "nba", "--league", "test-men")

    assert mirror.calls.keys() == {"api.the-odds-api.com", "cricsheet.org"}
    assert rows(settings, "select count(*) from rankings.latest where league = 'nba'") == [(30,)]
    assert rows(settings, "select home_spread from rankings.lines") == [(30,)] * len(TONIGHT)
    assert rows(settings, "select distinct title_odds from rankings.futures") == [(3050,)]
    forecast = "select count(distinct game_id) from rankings.live_predictions where game_date = %(day)s"
    assert rows(settings, forecast, day=TODAY) == [(len(TONIGHT),)]
    assert rows(settings, "select source from rankings.games where league = 'test-men'") == [("cricsheet",)]
    saved = rows(settings, "select url || page::text, body_gzip from ingest.replies")
    kept = "".join(page + gzip.decompress(body).decode("latin-1") for page, body in saved)
    assert "asked_with" in kept
    assert KEY not in kept + result.stdout + result.stderr
