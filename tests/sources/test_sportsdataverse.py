"""The captured files. The NBA's are CSV exports, so the WNBA's stand in for the columns' true types."""

from collections import Counter
from datetime import UTC, date, datetime
from io import BytesIO

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.errors import SourceError
from ranking_core.jobs.ingest.pages import read_reply
from ranking_core.leagues import NBA, nba
from ranking_core.leagues.records import BoxScore, Game, PlayerBoxScore, Reject
from ranking_core.sources.basketball.espn import box_scores as espn_box_scores
from ranking_core.sources.basketball.espn import scores as espn_scores
from ranking_core.sources.basketball.sportsdataverse import SOURCE, box_scores, parquet, schedule
from ranking_core.sources.feed import Page
from tests.sources.samples import captured

TODAY = date(2026, 1, 1)


def games_in(table, season):
    return schedule.parse(table.to_parquet(), schedule.season_page(season, TODAY))


def boxes_in(table, kind, season):
    page = Page(f"{parquet.FOLDER}/{kind}/parquet/{kind}_{season}.parquet", NBA.last_day(season))
    return box_scores.parse(table.to_parquet(), page)


@pytest.fixture(scope="module")
def export(shared):
    def read(name):
        table = pd.read_csv(BytesIO(captured(shared, f"sportsdataverse/nba/{name}.csv")))
        return table.assign(game_date=pd.to_datetime(table["game_date"]).dt.date)

    return read


@pytest.fixture(scope="module")
def wnba(shared):
    """Its games before August, which fall in one NBA season. Its teams' ids are NBA teams' too."""

    def read(name):
        table = pd.read_parquet(shared / f"captures/sportsdataverse/wnba/{name}_2023.parquet")
        return table[table["game_date"] < date(2023, 8, 1)].reset_index(drop=True)

    return read


def test_the_captured_schedule(export, shared):
    games = games_in(export("nba_schedule_2024"), 2024)
    assert Counter((game.stage, game.status) for game in games) == {
        ("regular", "final"): 1230, ("regular", "postponed"): 2, ("cup_final", "final"): 1,
        ("play_in", "final"): 6, ("playoff", "final"): 82,
    }  # fmt: skip
    tip_off = datetime(2024, 6, 18, 0, 30, tzinfo=UTC)
    assert games[0] == Game(
        "2024-06-17-BOS-DAL", 2024, date(2024, 6, 17), "playoff", "final", "BOS", "DAL", False, 106, 88,
        tip_off, "401656363", 0,
    )  # fmt: skip
    neutral = {game.game_id for game in games if game.is_neutral}
    assert neutral == {"2024-01-11-BKN-CLE", "2023-12-09-IND-LAL", "2023-11-09-ATL-ORL"}
    scoreboard = captured(shared, "espn_nba/scoreboard_20240115_overtime.json")
    assert set(espn_scores.parse(scoreboard, Page("", TODAY))) < set(games)


@pytest.mark.parametrize(("season", "games"), [(2022, 1317), (2023, 1314), (2024, 1319)])
def test_the_captured_team_boxes_agree_with_the_nbas_own(export, shared, season, games):
    boxes = boxes_in(export(f"team_box_{season}"), "team_box", season)
    assert [type(box) for box in boxes] == [BoxScore] * 2 * games
    own = pd.read_csv(shared / f"data/nba/team_box/{nba.season_name(season)}.csv.gz")
    points = set(own[["GAME_DATE", "TEAM_ABBREVIATION", "PTS"]].itertuples(index=False, name=None))
    assert {(box.game_id[:10], box.team, box.points) for box in boxes} <= points


def test_a_captured_team_box_is_espns(export, shared):
    summary = captured(shared, "espn_nba/summary_401585607_new_column_order.json")
    *_, home = espn_box_scores.parse(summary, Page("", TODAY, {"game_id": "2024-03-17-ORL-TOR"}))
    assert home._replace(minutes=None) in boxes_in(export("team_box_2024"), "team_box", 2024)


def test_the_true_types(wnba):
    games = games_in(wnba("wnba_schedule"), 2023)
    teams = boxes_in(wnba("team_box"), "team_box", 2023)
    players = boxes_in(wnba("player_box"), "player_box", 2023)
    scores = {
        (g.game_id, *side) for g in games if g.status == "final" for side in zip(g[5:7], g[8:10], strict=True)
    }
    assert len(scores) == 2 * 150
    assert {(box.game_id, box.team, box.points) for box in teams} == scores
    assert {type(line) for line in players} == {PlayerBoxScore}
    assert sum(line.points for line in players) == sum(box.points for box in teams)
    assert players[0][2:] == (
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
    records = boxes_in(table.drop(table[table["game_id"] == second]["points"].idxmax()), "player_box", 2023)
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
        read_reply(feed, schedule.season_page(2024, TODAY), body)
