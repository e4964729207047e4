"""The captured files. The NBA's are CSV exports, and the WNBA's are the Parquet itself."""

from collections import Counter
from datetime import UTC, date, datetime
from io import BytesIO

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.errors import SourceError
from ranking_core.jobs.ingest.pages import parse_reply
from ranking_core.leagues.records import BoxScore, Game, PlayerBoxScore, Reject
from ranking_core.sources.basketball.espn import box_scores as espn_box_scores
from ranking_core.sources.basketball.espn import scores as espn_scores
from ranking_core.sources.basketball.sportsdataverse import SOURCE, archive, box_scores, schedule
from ranking_core.sources.feed import Page, ScrapeWindow
from tests.sources.samples import NBA, WNBA, captured

TODAY = date(2026, 1, 1)


def games_in(table, season, league=NBA):
    return schedule.parse(table.to_parquet(), schedule.season_page(league, season, TODAY), league)


def boxes_in(table, kind, season, league=NBA):
    page = Page(archive.box_address(league, kind, season), league.last_day(season))
    return box_scores.parse(table.to_parquet(), page, league)


@pytest.fixture(scope="module")
def export(shared):
    def read(name):
        table = pd.read_csv(BytesIO(captured(shared, f"sportsdataverse/nba/{name}.csv")))
        return table.assign(game_date=pd.to_datetime(table["game_date"]).dt.date)

    return read


@pytest.fixture(scope="module")
def wnba(shared):
    return lambda name: pd.read_parquet(shared / f"captures/sportsdataverse/wnba/{name}_2023.parquet")


def test_the_captured_schedule(export, shared):
    games = games_in(export("nba_schedule_2024"), 2024)
    assert Counter((game.stage, game.status) for game in games) == {
        ("regular", "final"): 1230, ("regular", "postponed"): 2, ("cup_final", "final"): 1,
        ("play_in", "final"): 6, ("playoff", "final"): 82,
    }  # fmt: skip
    tip_off = datetime(2024, 6, 18, 0, 30, tzinfo=UTC)
    assert games[0] == Game(
        "2024-06-17-BOS-DAL", 2024, date(2024, 6, 17), "playoff", "final", "BOS", "DAL", False, 106, 88,
        tip_off, "401656363", 0, "TD Garden",
    )  # fmt: skip
    neutral = {game.game_id for game in games if game.is_neutral}
    in_las_vegas = {"2023-12-07-IND-MIL", "2023-12-07-LAL-NOP", "2023-12-09-IND-LAL"}
    assert neutral == {"2024-01-11-BKN-CLE", "2023-11-09-ATL-ORL", *in_las_vegas}
    unmarked = games_in(export("nba_schedule_2024").drop(columns="neutral_site"), 2024)
    assert unmarked == games
    scoreboard = captured(shared, "espn_nba/scoreboard_20240115_overtime.json")
    assert set(espn_scores.parse(scoreboard, Page("", TODAY), NBA)) < set(games)


@pytest.mark.parametrize(("season", "games"), [(2022, 1317), (2023, 1314), (2024, 1319)])
def test_the_captured_team_boxes_agree_with_the_nbas_own(export, shared, season, games):
    boxes = boxes_in(export(f"team_box_{season}"), "team_box", season)
    assert [type(box) for box in boxes] == [BoxScore] * 2 * games
    own = pd.read_csv(shared / f"data/nba/team_box/{NBA.season_name(season)}.csv.gz")
    points = set(own[["GAME_DATE", "TEAM_ABBREVIATION", "PTS"]].itertuples(index=False, name=None))
    assert {(box.game_id[:10], box.team, box.points) for box in boxes} <= points


def test_a_captured_team_box_is_espns(export, shared):
    summary = captured(shared, "espn_nba/summary_401585607_new_column_order.json")
    *_, home = espn_box_scores.parse(summary, Page("", TODAY, {"game_id": "2024-03-17-ORL-TOR"}), NBA)
    assert home._replace(minutes=None) in boxes_in(export("team_box_2024"), "team_box", 2024)


def test_the_captured_wnba_schedule(wnba):
    games = games_in(wnba("wnba_schedule"), 2023, WNBA)
    assert Counter((game.stage, game.status) for game in games) == {
        ("regular", "final"): 240, ("regular", "postponed"): 1, ("cup_final", "final"): 1,
        ("playoff", "final"): 20,
    }  # fmt: skip
    assert [game for game in games if game.stage == "cup_final"] == [
        Game(
            "2023-08-15-LV-NY-wnba", 2023, date(2023, 8, 15), "cup_final", "final", "LV", "NY", False, 63, 82,
            datetime(2023, 8, 16, 1, tzinfo=UTC), "401507376", 0, "Michelob ULTRA Arena",
        )
    ]  # fmt: skip
    assert {game.home_team for game in games} == set(WNBA.teams_in(2023))
    assert not any(game.is_neutral for game in games)  # Three were in borrowed arenas.


def test_the_captured_wnba_boxes_agree_with_the_schedule(wnba):
    games = games_in(wnba("wnba_schedule"), 2023, WNBA)
    teams = boxes_in(wnba("team_box"), "team_box", 2023, WNBA)
    players = boxes_in(wnba("player_box"), "player_box", 2023, WNBA)
    scores = {
        (g.game_id, *side) for g in games if g.status == "final" for side in zip(g[5:7], g[8:10], strict=True)
    }
    assert len(scores) == 2 * 261
    assert {(box.game_id, box.team, box.points) for box in teams} == scores
    assert {type(line) for line in players} == {PlayerBoxScore}
    assert sum(line.points for line in players) == sum(box.points for box in teams)
    assert all(line.minutes is not None for line in players)
    july = next(line for line in players if line.game_id < "2023-08")
    assert july[1:] == (
        "DAL",
        "espn:2529130",
        "Natasha Howard",
        37,
        13,
        3,
        8,
        1,
        1,
        6,
        9,
        2,
        9,
        2,
        0,
        1,
        4,
        4,
        -10,
    )


def test_a_file_of_another_league_fails_though_its_team_ids_would_do(export, wnba):
    with pytest.raises(SourceError, match="league 59, not of the NBA"):
        games_in(wnba("wnba_schedule"), 2023)
    for kind in ("team_box", "player_box"):
        with pytest.raises(SourceError, match="league 59, not of the NBA"):
            boxes_in(wnba(kind), kind, 2023)
    with pytest.raises(SourceError, match="league 46, not of the WNBA"):
        games_in(export("nba_schedule_2024"), 2024, WNBA)


def test_the_wnbas_players_of_2011_have_one_line_a_game(shared):
    """One game is there twice, sitters-out are not marked, and Connecticut's code is not ours."""
    table = pd.read_csv(shared / "extra/wnba/player_box/player_box_2011.csv.gz", dtype={"plus_minus": str})
    lines = [line for line in boxes_in(table, "player_box", 2011, WNBA) if isinstance(line, PlayerBoxScore)]
    doubled = [line for line in lines if line.game_id == "2011-06-04-CHI-IND-wnba"]
    assert (len(doubled), sum(line.points for line in doubled)) == (21, 57 + 65)
    assert "Dominique Canty" in {line.player_name for line in doubled}
    assert len({(line.game_id, line.outside_id) for line in lines}) == len(lines)
    assert {line.team for line in lines} == set(WNBA.teams_in(2011))


def test_a_game_that_is_there_twice_counts_once(wnba):
    games, boxes = wnba("wnba_schedule"), wnba("team_box")
    twice = pd.concat([games[:1].assign(id=999_999_999), games])
    assert games_in(twice, 2023, WNBA) == games_in(games, 2023, WNBA)
    assert len(boxes_in(pd.concat([boxes[:2], boxes]), "team_box", 2023, WNBA)) == 2 * 261


@pytest.mark.parametrize(
    ("league", "first_season", "path"),
    [
        (NBA, 2002, "hoopR-nba-data/main/nba/schedules/parquet/nba_schedule_2002.parquet"),
        (WNBA, 2009, "wehoop-wnba-data/main/wnba/schedules/parquet/wnba_schedule_2009.parquet"),
    ],
    ids=["nba", "wnba"],
)
def test_the_plan_reaches_back_to_the_archives_first_season(league, first_season, path):
    pages = schedule.plan(ScrapeWindow(TODAY, date(1990, 1, 1), TODAY, (league,)))
    assert len(pages) == 2026 - first_season + 1
    assert pages[-1].url == f"https://raw.githubusercontent.com/sportsdataverse/{path}"


def test_columns_may_come_go_and_change_their_type(export):
    table = export("nba_schedule_2024")[list(schedule.COLUMNS)]
    assert games_in(table.astype(str), 2024) == games_in(table, 2024)
    table = export("team_box_2024")
    *boxes, reject = boxes_in(table.astype({"game_date": str}).drop(columns="blocks"), "team_box", 2024)
    assert boxes == [box._replace(blocks=None) for box in boxes_in(table, "team_box", 2024)]
    assert "no column blocks" in reject.reason


def test_assists_that_are_a_sixth_of_the_truth_are_unknown(export):
    table = export("team_box_2023")
    *boxes, reject = boxes_in(table.assign(assists=table["assists"] // 6), "team_box", 2023)
    assert (len(boxes), {box.assists for box in boxes}) == (2628, {None})
    assert "far too few" in reject.reason


def test_a_lineup_without_minutes_has_them_unknown_and_one_without_a_scorer_is_set_aside(wnba):
    table = wnba("player_box")
    first, second = table["game_id"].unique()[:2]
    table.loc[table["game_id"] == first, "minutes"] *= 0
    records = boxes_in(
        table.drop(table[table["game_id"] == second]["points"].idxmax()), "player_box", 2023, WNBA
    )
    *lines, reject = records
    assert {line.minutes for line in lines if line.game_id == lines[0].game_id} == {None}
    assert "of their team's" in reject.reason
    assert reject.content not in {f"{line.game_id} {line.team}" for line in lines}


def test_one_odd_row_is_set_aside(export):
    table = export("nba_schedule_2024")
    table.loc[0, "home_id"], table.loc[1, "date"] = 31, "2019-01-01T00:00Z"
    records = games_in(table, 2024)
    assert [type(record) for record in records] == [Game] * 1319 + [Reject] * 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table.drop(columns="home_score"), "no column home_score"),
        (lambda table: table[:0], "no game of 2023-24"),
        (lambda table: table.assign(date="2021-01-01T00:00Z"), "1321 of 1322 entries"),
        (lambda table: pd.concat([table[list(schedule.COLUMNS)]] * 80), "over the limit"),
    ],
)
def test_a_file_of_another_shape_fails(export, spoil, message):
    with pytest.raises(SourceError, match=message):
        games_in(spoil(export("nba_schedule_2024")), 2024)


WHOLE = pd.DataFrame({name: [1, 2] for name in (*schedule.COLUMNS, *box_scores.GAME)}).to_parquet()


@given(st.sampled_from(SOURCE.feeds), st.integers(0, len(WHOLE) - 1), st.binary(max_size=4), st.booleans())
def test_a_damaged_file_gives_no_record_and_no_other_error(feed, place, noise, is_cut):
    body = WHOLE[:place] + noise + (b"" if is_cut else WHOLE[place + len(noise) :])
    with pytest.raises(SourceError):
        parse_reply(feed, schedule.season_page(NBA, 2024, TODAY), body, NBA)
