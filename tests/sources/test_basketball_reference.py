from calendar import month_name
from collections import Counter
from datetime import UTC, date, datetime
from itertools import groupby

import pytest

from ranking_core.errors import SourceError
from ranking_core.jobs.operate.setup import open_database
from ranking_core.leagues.records import BoxScore, Game, PlayerBoxScore
from ranking_core.sources.basketball.basketball_reference import box_scores, schedule
from ranking_core.sources.feed import Page, ScrapeWindow, WantedGame
from tests.sources.samples import NBA, captured, reference_schedule

SPAN = Page("", date(2022, 1, 1), {"first": "2021-12-20", "last": "2022-02-01"})


def capture(shared, name):
    return captured(shared, f"basketball_reference/{name}.html")


def box_score(body, game_id):
    return list(box_scores.parse(body, Page("", date.fromisoformat(game_id[:10]), {"game_id": game_id}), NBA))


def test_a_month_of_results(shared):
    games = schedule.parse(
        capture(shared, "schedule_NBA_2022_games"), schedule.month_page(NBA, 2022, "march"), NBA
    )
    assert Counter((game.stage, game.status) for game in games) == {("regular", "final"): 229}
    assert games[0] == Game(
        "2022-03-01-DET-WAS", 2022, date(2022, 3, 1), "regular", "final", "WAS", "DET", False, 116, 113,
        starts_at=datetime(2022, 3, 2, tzinfo=UTC),
    )  # fmt: skip


def test_a_month_to_come(shared):
    body = capture(shared, "schedule_NBA_2019_games-april")
    games = schedule.parse(body, schedule.month_page(NBA, 2019, "april"), NBA)
    assert Counter((game.status, game.home_score) for game in games) == {("scheduled", None): 79}
    assert (games[-1].game_date, games[-1].home_team) == (date(2019, 4, 10), "SAS")


def test_the_seasons_page_leads_to_the_months_of_the_span_newest_first(shared):
    pages = schedule.parse(capture(shared, "schedule_NBA_2022_games"), SPAN, NBA)
    assert [page.url.rpartition("-")[2] for page in pages] == [
        "february.html",
        "january.html",
        "december.html",
    ]


def test_the_two_octobers_of_2019_20():
    body = reference_schedule([], 2020, ["october-2019", "july", "october-2020"])
    pages = schedule.parse(body, SPAN._replace(context={"first": "2019-08-01", "last": "2020-10-31"}), NBA)
    assert [page.through for page in pages] == [date(2020, 10, 31), date(2020, 7, 31), date(2019, 10, 31)]


def test_the_stage_of_each_real_spring_game_follows_from_the_dates_alone(history):
    with open_database(history) as database:
        games = database.rows("""
            select * from rankings.games
            where league = 'nba' and status = 'final' and season in (2012, 2019, 2020, 2021, 2024)
                and extract(month from game_date) between 4 and 8
            order by game_date
        """)
    for (season, month), together in groupby(games, lambda game: (game.season, game.game_date.month)):
        real = list(together)
        body = reference_schedule([(game.game_date, game.home_team, game.away_team, {}) for game in real])
        read = schedule.parse(body, schedule.month_page(NBA, season, month_name[month].lower()), NBA)
        assert {game.game_id: (game.stage, game.is_neutral) for game in read} == {
            game.game_id: (game.stage, game.is_neutral) for game in real
        }
    assert {game.stage for game in games} == {"regular", "play_in", "playoff"}


def test_the_cup_final_and_postponements():
    las_vegas = {"arena_name": "T-Mobile Arena"}
    body = reference_schedule(
        [
            (date(2024, 12, 14), "MIL", "ATL", las_vegas),
            (date(2024, 12, 14), "OKC", "HOU", las_vegas),
            (date(2024, 12, 17), "OKC", "MIL", las_vegas),
            (date(2024, 12, 19), "LAL", "CHA", {"game_remarks": "Postponed"}),
        ]
    )
    games = schedule.parse(body, schedule.month_page(NBA, 2025, "december"), NBA)
    assert [(game.stage, game.status, game.is_neutral) for game in games[1:]] == [
        ("regular", "scheduled", True),
        ("cup_final", "scheduled", True),
        ("regular", "postponed", False),
    ]


def test_a_wrong_empty_or_cut_schedule_fails(shared):
    march, page = capture(shared, "schedule_NBA_2022_games"), schedule.month_page(NBA, 2022, "april")
    for body, message in [
        (march, "the page for 2022-04 lists a game of 2022-03-01"),
        (march[: len(march) // 2], "cut short"),
        (b"<html>Rate limited</html>", "no table of games"),
    ]:
        with pytest.raises(SourceError, match=message):
            schedule.parse(body, page, NBA)
    with pytest.raises(SourceError, match="no links"):
        schedule.parse(b"<html>Rate limited</html>", SPAN, NBA)


def test_a_box_score_with_overtime(shared):
    game_id = "2017-01-01-ATL-SAS"
    records = box_score(capture(shared, "boxscore_201701010ATL_overtime"), game_id)
    assert records[:2] == [
        BoxScore(game_id, "SAS", 265, 112, 42, 90, 9, 27, 19, 22, 9, 38, 27, 5, 6, 12, 21),
        PlayerBoxScore(
            game_id, "SAS", "bref:aldrila01", "LaMarcus Aldridge",
            43.45, 27, 12, 17, 1, 1, 2, 2, 3, 10, 2, 0, 3, 2, 0, 18,
        ),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "game_id", "points", "players"),
    [
        ("boxscore_201701010ATL_overtime", "2017-01-01-ATL-SAS", {"SAS": 112, "ATL": 114}, 21),
        ("boxscore_202501230ATL", "2025-01-23-ATL-TOR", {"TOR": 122, "ATL": 119}, 20),
        ("fragment_boxscore_202412170OKC_cup_final", "2024-12-17-MIL-OKC", {"MIL": 97, "OKC": 81}, 25),
        ("fragment_boxscore_202504150ORL_play_in", "2025-04-15-ATL-ORL", {"ATL": 95, "ORL": 120}, 23),
    ],
)
def test_players_add_up_to_their_teams(shared, name, game_id, points, players):
    records = box_score(capture(shared, name), game_id)
    totals = [record for record in records if isinstance(record, BoxScore)]
    assert ({total.team: total.points for total in totals}, len(records) - 2) == (points, players)
    for total in totals:
        lines = [line for line in records if line.team == total.team and line is not total]
        assert sum(line.points for line in lines) == total.points
        assert sum(line.assists for line in lines) == total.assists
        assert sum(line.minutes for line in lines) == pytest.approx(total.minutes, abs=0.1)


def test_another_games_box_score_or_half_of_one_fails(shared):
    body = capture(shared, "boxscore_202501230ATL")
    with pytest.raises(SourceError, match="box score of TOR and ATL, not of 2025-01-23-ATL-BOS"):
        box_score(body, "2025-01-23-ATL-BOS")
    with pytest.raises(SourceError, match="cut short"):
        box_score(body[: body.index(b'id="box-ATL-game-basic"') + 9000], "2025-01-23-ATL-TOR")


@pytest.mark.parametrize(
    ("team", "year", "code"),
    [
        ("BKN", 2012, "NJN"),
        ("BKN", 2013, "BRK"),
        ("CHA", 2014, "CHA"),
        ("CHA", 2015, "CHO"),
        ("PHX", 2020, "PHO"),
    ],
)
def test_a_box_score_is_filed_under_the_sites_code_of_that_season(team, year, code):
    day = date(year, 2, 3)
    (page,) = box_scores.plan(
        ScrapeWindow(day, day, day, (NBA,), (WantedGame("id", day, "final", team, "BOS"),))
    )
    assert page.url == f"https://www.basketball-reference.com/boxscores/{year}02030{code}.html"
