"""ESPN for a second league, with the WNBA as the example. Its team ids overlap the NBA's."""

import json
from datetime import UTC, date, datetime

import pytest

from ranking_core.errors import SourceError
from ranking_core.leagues.records import Absence, BoxScore, Game, PlayerBoxScore
from ranking_core.sources.basketball.espn import box_scores, injuries, odds, scores
from ranking_core.sources.feed import Page, ScrapeWindow, WantedGame
from tests.sources.samples import NBA, WNBA, captured
from tests.sources.test_espn import event, listing

DAY = date(2025, 7, 6)
PAGE = Page("", DAY, {"game_id": "2025-09-10-ATL-CON-wnba", "home": "NY", "away": "SEA", "status": "final"})


def capture(shared, name):
    return captured(shared, f"espn_wnba/{name}.json")


def scoreboard(*events, **others):
    return scores.parse(json.dumps({"events": events, **others}).encode(), PAGE, WNBA)


def test_a_captured_scoreboard(shared):
    first, second = scores.parse(capture(shared, "trimmed_espn_scoreboard"), PAGE, WNBA)
    assert first == Game(
        "2025-07-06-NY-SEA-wnba", 2025, DAY, "regular", "final", "NY", "SEA", False, 70, 79,
        datetime(2025, 7, 6, 17, tzinfo=UTC), "401736228", 0,
    )  # fmt: skip
    assert second[5:10] == ("CON", "LV", False, 68, 86)


@pytest.mark.parametrize("name", ["scoreboard_2024", "trimmed_espn_scoreboard_allstar"])
def test_the_captured_preseason_and_all_star_games_do_not_count(shared, name):
    assert scores.parse(capture(shared, name), PAGE, WNBA) == []


def test_the_captured_teams_are_the_declared_ones(shared):
    teams = json.loads(capture(shared, "teams"))["sports"][0]["leagues"][0]["teams"]
    assert {entry["team"]["id"]: entry["team"]["displayName"] for entry in teams} == {
        str(team.ids["espn"]): team.name for team in WNBA.teams_in(2024).values()
    }


def test_a_captured_summary(shared):
    *lines, away, home = box_scores.parse(capture(shared, "trimmed_espn_summary_with_game_info"), PAGE, WNBA)
    assert [type(line) for line in lines] == [PlayerBoxScore] * 20
    assert lines[0][1:] == (
        "ATL",
        "espn:3058895",
        "Brionna Jones",
        16,
        13,
        5,
        7,
        0,
        0,
        3,
        4,
        1,
        1,
        1,
        1,
        0,
        1,
        2,
        4,
    )
    assert away == BoxScore(
        "2025-09-10-ATL-CON-wnba", "ATL", 200, 88, 33, 61, 10, 27, 12, 14, 5, 26, 26, 7, 9, 13, 18
    )
    assert sum(line.points for line in lines) == away.points + home.points == 88 + 72


def test_a_captured_box_score_in_the_old_order_of_columns(shared):
    sides = [{"team": {"id": "8"}, "score": "67"}, {"team": {"id": "9"}, "score": "76"}]
    header = {"competitions": [{"status": {"type": {"completed": True}}, "competitors": sides}]}
    summary = {
        "header": header,
        "boxscore": json.loads(capture(shared, "trimmed_summary_boxscore_only_2024")),
    }
    page = PAGE._replace(context={"game_id": "2024-07-02-MIN-NY-wnba"})
    *lines, away, home = box_scores.parse(json.dumps(summary).encode(), page, WNBA)
    assert lines[0][3:] == ("Bridget Carleton", 22, 1, 0, 1, 0, 1, 1, 2, 0, 4, 2, 1, 0, 2, 4, -10)
    assert (len(lines), sum(line.points for line in lines)) == (20, 67 + 76)
    assert away[1:] == ("MIN", 200, 67, 26, 67, 8, 27, 7, 10, 6, 31, 23, 4, 2, 11, 13)
    assert (home.team, home.minutes) == ("NY", 200)


def test_the_captured_injury_report(shared):
    report = injuries.parse(capture(shared, "trimmed_espn_injury_list"), PAGE, WNBA)
    assert [absence.team for absence in report] == ["ATL", "ATL", "LA", "LA"]
    assert report[3] == Absence(DAY, "LA", "Kelsey Plum", "out", "espn:3065570", "injury", date(2026, 7, 28))


@pytest.mark.parametrize(
    ("parse", "name", "league"),
    [
        (scores.parse, "espn_wnba/scoreboard_2024", NBA),
        (box_scores.parse, "espn_wnba/trimmed_espn_summary_with_game_info", NBA),
        (injuries.parse, "espn_wnba/trimmed_espn_injury_list", NBA),
        (scores.parse, "espn_nba/scoreboard_20240115_overtime", WNBA),
        (scores.parse, "espn_nba/scoreboard_20250214_no_games", WNBA),
        (box_scores.parse, "espn_nba/summary_401585135_old_column_order", WNBA),  # It has WNBA news.
        (injuries.parse, "espn_nba/injuries_20260523", WNBA),
    ],
)
def test_a_captured_reply_about_another_league_fails(shared, parse, name, league):
    with pytest.raises(SourceError, match=f"it tells of ESPN's league .*, not of the {league.title}"):
        list(parse(captured(shared, f"{name}.json"), PAGE, league))


def test_a_league_id_a_uid_or_a_link_is_enough_to_refuse_a_reply():
    with pytest.raises(SourceError, match="league 46"):
        scoreboard(event(), leagues=[{"id": "46"}])
    with pytest.raises(SourceError, match="league 46"):
        scoreboard(event() | {"uid": "s:40~l:46~e:1"})
    item = {"$ref": "http://server/v2/sports/basketball/leagues/nba/events/1", "provider": {"id": "100"}}
    with pytest.raises(SourceError, match="league nba"):
        odds.parse_lines(listing(item), PAGE, WNBA)


@pytest.mark.parametrize(
    ("details", "stage", "is_neutral"),
    [
        ({"kind": "CC", "when": "2021-08-13T01:00Z"}, "cup_final", True),
        ({"kind": "CC", "when": "2023-08-16T01:00Z"}, "cup_final", False),
        ({"when": "2020-08-01T23:00Z"}, "regular", True),
    ],
)
def test_a_neutral_floor_follows_the_seasons_rules(details, stage, is_neutral):
    [game] = scoreboard(event(**details))
    assert (game.home_team, game.stage, game.is_neutral) == ("NY", stage, is_neutral)


def test_a_game_that_is_listed_twice_counts_once():
    [game] = scoreboard(event() | {"id": "400182104"}, event() | {"id": "310604005"})
    assert game.espn_event_id == "310604005"


def test_a_line_has_the_leagues_own_id_and_limits():
    [line] = odds.parse_lines(
        listing({"provider": {"id": "100"}, "spread": -4.5, "overUnder": 118.5}), PAGE, WNBA
    )
    assert (line.game_id, line.home_spread, line.total) == ("2025-07-06-NY-SEA-wnba", -4.5, 118.5)


def test_the_plans_follow_the_leagues_calendar():
    games = tuple(
        WantedGame("id", date(year, 6, 1), "final", "NY", "SEA", str(year)) for year in (2019, 2018)
    )
    window = ScrapeWindow(DAY, date(1997, 1, 1), date(2009, 12, 31), (WNBA,), games)
    pages = list(scores.plan(window))
    assert [(page.through.month, bool(page.context)) for page in pages] == [
        (10, False), (9, False), (8, True), (7, True), (6, True), (5, False),
    ]  # fmt: skip
    assert pages[0].url.endswith("/basketball/wnba/scoreboard?dates=200910&limit=500")
    [lines] = odds.plan_lines(window)
    assert lines.url.endswith("/leagues/wnba/events/2019/competitions/2019/odds")
