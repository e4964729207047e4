"""Players under both teams and minutes that are not known, in the shape of each source."""

import json
from datetime import date

import pandas as pd
import pytest

from ranking_core.leagues.records import BoxScore, PlayerBoxScore, Reject
from ranking_core.sources.basketball.basketball_reference import box_scores as reference
from ranking_core.sources.basketball.espn import box_scores as espn
from ranking_core.sources.basketball.sportsdataverse import archive
from ranking_core.sources.basketball.sportsdataverse import box_scores as sportsdataverse
from ranking_core.sources.feed import Page
from tests.sources.samples import NBA

DAY = date(2022, 1, 9)
PAGE = Page("", DAY, {"game_id": "2022-01-09-POR-SAC"})
SCORES = {"SAC": 105, "POR": 100}
# A player is an id, minutes and points.
KINGS = [(1, 48, 31), (2, 48, 26), (3, 48, 21), (4, 48, 17), (5, 40, 10), (6, 8, 0)]
BLAZERS = [(11, 48, 34), (12, 48, 24), (13, 48, 21), (14, 48, 12), (15, 48, 9)]


def espn_id(team):
    return NBA.teams[team].ids["espn"]


def from_espn(listed):
    def cells(points):
        return dict(zip(espn.SHOTS, ("0-9" if points else "0-0", "0-0", f"{points}-{points}"), strict=True))

    def athlete(number, minutes, points):
        stats = [str(minutes), str(points), *cells(points).values(), *"0" * 8]
        return {"didNotPlay": False, "athlete": {"id": number, "displayName": f"P{number}"}, "stats": stats}

    keys = ["minutes", "points", *espn.SHOTS, *espn.COUNTS, "plusMinus"]
    competitors, players, teams = [], [], []
    for team, lineup in listed.items():
        side = {"team": {"id": espn_id(team)}}
        totals = cells(SCORES[team]) | dict.fromkeys((*espn.COUNTS, "totalTurnovers"), "0")
        competitors.append(side | {"score": SCORES[team]})
        players.append(side | {"statistics": [{"keys": keys, "athletes": [athlete(*p) for p in lineup]}]})
        teams.append(side | {"statistics": [{"name": k, "displayValue": v} for k, v in totals.items()]})
    header = {"competitions": [{"status": {"type": {"completed": True}}, "competitors": competitors}]}
    body = json.dumps({"header": header, "boxscore": {"players": players, "teams": teams}})
    return list(espn.parse(body.encode(), PAGE, NBA))


def from_reference(listed):
    def row(number, minutes, points):
        cells = dict.fromkeys(reference.COUNTS, 0) | {"player": f"P{number}", "mp": minutes, "pts": points}
        tags = (f'<td data-stat="{k}" data-append-csv="{number}">{v}</td>' for k, v in cells.items())
        return f"<tr>{''.join(tags)}</tr>"

    tables = (
        f'<table id="box-{team}-game-basic"><tbody>{"".join(row(*player) for player in lineup)}</tbody>'
        f"<tfoot>{row(0, 240, SCORES[team])}</tfoot></table>"
        for team, lineup in listed.items()
    )
    return list(reference.parse("".join(tables).encode(), PAGE, NBA))


def from_sportsdataverse(listed):
    """The file has a sound game too, or a bad one would be all of it."""
    rows = [
        dict.fromkeys((*sportsdataverse.COUNTS, "plus_minus"), 0)
        | {"game_date": day, "season_type": 2, "team_id": espn_id(team), "team_score": SCORES[team]}
        | {"opponent_team_id": espn_id("POR" if team == "SAC" else "SAC")}
        | {"athlete_id": number, "athlete_display_name": f"P{number}", "minutes": minutes, "points": points}
        for day, game in ((DAY, listed), (date(2022, 2, 1), {"SAC": KINGS, "POR": BLAZERS}))
        for team, lineup in game.items()
        for number, minutes, points in lineup
    ]
    page = Page(archive.box_address(NBA, "player_box", 2022), NBA.last_day(2022))
    records = sportsdataverse.parse(pd.DataFrame(rows).to_parquet(), page, NBA)
    return [record for record in records if not record[0].startswith("2022-02")]


def lineup_of(team, records):
    lines = (line for line in records if isinstance(line, PlayerBoxScore) and line.team == team)
    return sorted((int(line.player_name[1:]), line.minutes, line.points) for line in lines)


def team_minutes(records):
    return {box.team: box.minutes for box in records if isinstance(box, BoxScore)}


def rejected(records):
    return [record.content for record in records if isinstance(record, Reject)]


every_source = pytest.mark.parametrize("read", [from_espn, from_reference, from_sportsdataverse])


@every_source
@pytest.mark.parametrize(
    ("kings", "blazers"),
    [
        (KINGS, BLAZERS + KINGS[:3]),
        (BLAZERS + KINGS, BLAZERS),
        (KINGS + BLAZERS[:1], BLAZERS + KINGS[:2]),
        (KINGS, BLAZERS + KINGS[5:]),
        (KINGS + KINGS[:1], BLAZERS),
    ],
    ids=["some", "all", "both ways", "told by minutes", "twice in one team"],
)
def test_a_player_listed_twice_goes_to_the_team_that_then_adds_up(read, kings, blazers):
    records = read({"SAC": kings, "POR": blazers})
    assert (lineup_of("SAC", records), lineup_of("POR", records), rejected(records)) == (KINGS, BLAZERS, [])
    assert set(team_minutes(records).values()) <= {240}


@every_source
def test_players_who_could_be_either_teams_are_set_aside(read):
    records = read({"SAC": [*KINGS, BLAZERS[2]], "POR": [*BLAZERS, KINGS[2]]})
    assert rejected(records)[:2] == ["2022-01-09-POR-SAC P3", "2022-01-09-POR-SAC P13"]
    rest = [] if read is from_sportsdataverse else KINGS[:2] + KINGS[3:]
    assert lineup_of("SAC", records) == rest


def test_a_team_that_has_all_its_points_takes_no_more():
    records = from_espn({"SAC": KINGS[1:], "POR": BLAZERS + KINGS[1:2]})
    assert (lineup_of("SAC", records), lineup_of("POR", records)) == (KINGS[1:], BLAZERS)


@every_source
def test_a_lineup_that_scored_in_no_minutes_has_them_unknown(read):
    records = read({"SAC": [(number, 0, points) for number, _, points in KINGS], "POR": BLAZERS})
    assert lineup_of("SAC", records) == [(number, None, points) for number, _, points in KINGS]
    assert lineup_of("POR", records) == BLAZERS


@every_source
def test_one_scorers_minutes_can_be_unknown(read):
    records = read({"SAC": [*KINGS[:4], (5, 40, 8), (6, 0, 2)], "POR": BLAZERS})
    assert lineup_of("SAC", records) == [*KINGS[:4], (5, 40, 8), (6, None, 2)]


@every_source
def test_a_basket_in_the_last_seconds_keeps_its_rounded_minutes(read):
    kings = [*KINGS[:4], (5, 48, 8), (6, 0, 2)]
    assert lineup_of("SAC", read({"SAC": kings, "POR": BLAZERS})) == kings


@pytest.mark.parametrize(
    ("last_player", "minutes"),
    [([(7, 25, 2)], 265), ([(7, 0, 2)], None), ([(7, "--", 2)], None), ([], None)],
)
def test_espns_overtime_is_not_lost_with_a_players_minutes(last_player, minutes):
    records = from_espn({"SAC": [*KINGS[:4], (5, 48, 8), *last_player], "POR": [*BLAZERS, (16, 25, 0)]})
    assert team_minutes(records) == {"SAC": minutes, "POR": 265}
    assert len(lineup_of("SAC", records)) == 5 + len(last_player)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (11, {"SAC": ([48] * 5, 105, 240), "POR": ([48] * 5, 100, 240)}),
        (12, {"CHI": ([None] * 5, 105, None), "DET": ([None] * 5, 100, None)}),
        (13, {"MIA": ([48] * 3, 63, None), "ORL": ([48] * 5, 100, 240)}),
    ],
)
def test_summaries_that_went_wrong(shared, number, expected):
    body = (shared / f"cases/player_lines/summary_{number}.json").read_bytes()
    records = list(espn.parse(body, Page("", DAY, {"game_id": NBA.game_id(DAY, *expected)}), NBA))
    for team, figures in expected.items():
        lines = [line for line in records if isinstance(line, PlayerBoxScore) and line.team == team]
        minutes, points = [line.minutes for line in lines], sum(line.points for line in lines)
        assert (minutes, points, team_minutes(records)[team]) == figures
