"""Where and on which day a game was played, in the shape of each source."""

import json
from datetime import date
from itertools import groupby

import pandas as pd
import pytest
from msgspec.structs import replace

from ranking_core.errors import InputError
from ranking_core.leagues.declaration import read_declaration
from ranking_core.sources.basketball.basketball_reference import schedule as reference
from ranking_core.sources.basketball.espn import scores
from ranking_core.sources.basketball.sportsdataverse import archive, box_scores, schedule
from ranking_core.sources.feed import Page
from tests.sources.samples import NBA, WNBA, reference_schedule, written

PACIFIC = replace(NBA, name="pacific", time_zone="America/Los_Angeles")


def scraped(league, home, start, *, arena=None, country=None, is_time_known=True, is_final=False):
    """A game against Indiana, on which ESPN's scoreboard and sportsdataverse's schedule must agree."""
    ids = {"home": league.teams[home].ids["espn"], "away": league.teams["IND"].ids["espn"]}
    name = "STATUS_FINAL" if is_final else "STATUS_SCHEDULED"
    competition = {
        "timeValid": is_time_known,
        "venue": {"fullName": arena, "address": {"country": country}},
        "status": {"type": {"name": name, "completed": is_final}},
        "competitors": [{"homeAway": side, "team": {"id": id}, "score": "90"} for side, id in ids.items()],
    }
    event = {"id": "1", "date": start, "season": {"type": 2}, "competitions": [competition]}
    [game] = scores.parse(json.dumps({"events": [event]}).encode(), Page("", date.max), league)
    row = {
        "id": 1, "date": start, "season_type": 2, "type_abbreviation": "STD", "time_valid": is_time_known,
        "status_type_name": name, "status_type_completed": is_final, "home_score": 90, "away_score": 90,
        "home_id": ids["home"], "away_id": ids["away"],
        "venue_full_name": arena, "venue_address_country": country,
    }  # fmt: skip
    page = schedule.season_page(league, game.season, game.game_date)
    assert schedule.parse(pd.DataFrame([row]).to_parquet(), page, league) == [game]
    return game


@pytest.mark.parametrize(
    ("league", "home", "year", "arena", "country", "is_neutral"),
    [
        (NBA, "CHI", 2025, "United Center", "USA", False),
        (NBA, "CHI", 2025, "Accor Arena", None, True),
        (NBA, "CHI", 2025, "O2 Arena (ENG)", None, True),
        (NBA, "CHI", 2025, "Arena Ciudad de Mexico", None, True),
        (NBA, "CHI", 2025, "Unheard-of Hall", "Spain", True),
        (NBA, "CHI", 2025, "Bell Centre", "Canada", True),
        (NBA, "CHI", 2025, None, None, False),
        (NBA, "SAS", 2025, "Moody Center", "United States", False),
        (NBA, "TOR", 2025, "Scotiabank Arena", "Canada", False),
        (NBA, "TOR", 2021, "Amalie Arena", "USA", False),
        (NBA, "LAL", 2025, "T-Mobile Arena", None, True),
        (WNBA, "LV", 2025, "T-Mobile Arena", None, False),
        (WNBA, "ATL", 2025, "Rogers Arena", None, True),
        (WNBA, "TOR", 2026, "Rogers Arena", "Canada", False),
    ],
)
def test_a_game_is_neutral_by_its_arena_or_country(league, home, year, arena, country, is_neutral):
    game = scraped(league, home, f"{year}-05-10T23:00Z", arena=arena, country=country)
    assert (game.arena, game.is_neutral) == (arena, is_neutral)


def test_a_country_is_declared_only_for_a_team_of_the_league(tmp_path):
    path = written(tmp_path, 'teams = ["Ayr"]\n[arenas]\nteam_countries = { Air = ["Wales"] }', "own.toml")
    with pytest.raises(InputError, match="team_countries: 'Air' is not the code of a team"):
        read_declaration(path)


def neutral_days(*games):
    """Of January 2025, whose 23rd is a Thursday. A game is its day, home team, arena, time and remarks."""
    names = ("arena_name", "game_start_time", "game_remarks")
    rows = [
        (date(2025, 1, day), home, "UTA", dict(zip(names, rest, strict=False))) for day, home, *rest in games
    ]
    read = reference.parse(reference_schedule(rows), reference.month_page(NBA, 2025, "january"), NBA)
    assert [game.arena for game in read] == [game[2] or None for game in games]
    return [game.game_date.day for game in read if game.is_neutral]


CHICAGO = [(17, "CHI", "United Center"), (27, "CHI", "United Center")]
MONTHS = {
    "a declared arena": ([(23, "CHI", "The O2 Arena")], [23]),
    "each team is host once": ([(23, "IND", "New Hall"), (25, "SAS", "New Hall")], [23, 25]),
    "another team's arena": ([*CHICAGO, (20, "NOP", "United Center")], [20]),
    "a weekday afternoon": ([*CHICAGO, (23, "CHI", "New Hall", "2:00p")], [23]),
    "a remark": ([(23, "CHI", "", "7:30p", "at London, England")], [23]),
    "a remark of a second home": ([(23, "LAC", "", "7:30p", "at Anaheim, CA")], []),
    "neighbours who share": ([(23, "LAL", "Crypto.com Arena"), (25, "LAC", "Crypto.com Arena")], []),
    "a second home": ([*CHICAGO, (23, "CHI", "New Hall"), (25, "CHI", "New Hall", "2:00p")], []),
    "a renamed arena": ([CHICAGO[0], (23, "CHI", "New Hall", "2:00p")], []),
    "a holiday": ([*CHICAGO, (20, "CHI", "New Hall", "2:00p"), (20, "BOS", "TD Garden", "1:00p")], []),
    "no arenas": ([(23, "IND", ""), (25, "SAS", "")], []),
}


@pytest.mark.parametrize(("games", "neutral"), MONTHS.values(), ids=MONTHS)
def test_what_a_month_page_tells_of_neutral_sites(games, neutral):
    assert neutral_days(*games) == neutral


def test_a_real_season_under_names_that_are_not_declared(shared):
    """Paris is told by its hour and Las Vegas by its hosts. Mexico City, in the evening, is like Austin."""
    table = pd.read_csv(shared / "captures/sportsdataverse/nba/nba_schedule_2024.csv.gz", dtype=str)
    teams, rows = NBA.team_ids("espn"), []
    for game in table[table["home_id"].isin(teams)].sort_values("date").itertuples():
        start = pd.Timestamp(game.date).tz_convert(NBA.zone)
        cells = {"arena_name": f"Hall {game.venue_id}", "game_start_time": f"{start:%I:%M%p}".lower()}
        rows.append((start.date(), teams[game.home_id], teams[game.away_id], cells))
    neutral = {
        game.game_id
        for month, games in groupby(rows, lambda row: f"{row[0]:%B}".lower())
        for game in reference.parse(reference_schedule(games), reference.month_page(NBA, 2024, month), NBA)
        if game.is_neutral
    }
    assert neutral == {"2023-12-07-IND-MIL", "2023-12-07-LAL-NOP", "2023-12-09-IND-LAL", "2024-01-11-BKN-CLE"}


def test_the_month_page_that_went_wrong(shared):
    body = (shared / "cases/abroad/NBA_2025_games-january.html").read_bytes()
    [game] = reference.parse(body, reference.month_page(NBA, 2025, "january"), NBA)
    assert (game.game_id, game.arena, game.is_neutral) == ("2025-01-23-CHI-UTA", "AccorHotels Arena", True)


@pytest.mark.parametrize("league", [NBA, PACIFIC])
@pytest.mark.parametrize(
    "start", ["2025-01-23T05:00Z", "2025-01-23T04:00Z", "2025-01-24T00:00Z", "2025-01-23"]
)
def test_a_placeholder_time_keeps_its_day_in_any_zone(league, start):
    game = scraped(league, "CHI", start, is_time_known=False)
    assert (game.game_id, game.starts_at) == ("2025-01-23-CHI-IND", None)


@pytest.mark.parametrize(
    ("league", "start", "is_time_known", "day"),
    [
        (NBA, "2025-02-01T00:00Z", True, "2025-01-31"),
        (NBA, "2025-02-01T00:00", True, "2025-01-31"),
        (NBA, "2025-04-02T00:00Z", True, "2025-04-01"),
        (NBA, "2025-02-01T04:00Z", True, "2025-01-31"),
        (NBA, "2025-02-01T04:00Z", False, "2025-01-31"),
        (PACIFIC, "2025-02-01T05:30Z", True, "2025-01-31"),
        (PACIFIC, "2025-02-01T05:00Z", False, "2025-02-01"),
    ],
)
def test_the_scoreboard_and_the_archives_files_give_a_game_one_id(league, start, is_time_known, day):
    game = scraped(league, "CHI", start, is_time_known=is_time_known, is_final=True)
    in_new_york = pd.to_datetime(start, utc=True).tz_convert("America/New_York")
    row = dict.fromkeys((*box_scores.COUNTS, "total_turnovers", "plus_minus"), 9) | {
        "game_date": in_new_york.date(), "game_date_time": in_new_york, "season_type": 2,
        "team_id": 4, "opponent_team_id": 11, "team_score": 90,
        "athlete_id": 1, "athlete_display_name": "Sam Roe", "minutes": 240, "points": 90,
    }  # fmt: skip
    for kind in ("team_box", "player_box"):
        page = Page(archive.box_address(league, kind, 2025), league.last_day(2025))
        [box] = box_scores.parse(pd.DataFrame([row]).to_parquet(), page, league)
        assert box.game_id == game.game_id == f"{day}-CHI-IND"
