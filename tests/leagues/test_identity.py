"""Which claims tell of one game."""

from datetime import date, timedelta

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ranking_core.demo import World
from ranking_core.leagues.identity import Claim, identify
from ranking_core.leagues.records import Game
from tests.known_leagues import NBA

SEASON = World().basketball_season(2023)
REGULAR = [game for game in SEASON.games if game.stage == "regular"]
ESPN, NEW_FILE, OLD_FILE = ("espn", 0), ("import", 2), ("import", 1)


def game(day, teams="CHI DET", score=None, **fields):
    day, (home, away) = date(2023, 1, 1) + timedelta(days=day - 1), teams.split()
    status = "final" if score else "scheduled"
    record = Game(NBA.game_id(day, home, away), 2023, day, "regular", status, home, away, False, *score or ())
    return record._replace(**fields)


def simulated(real, days_late=0, is_played=True):
    day = (real.day - date(2022, 12, 31)).days + days_late
    return game(day, f"{real.home_team} {real.away_team}", (real.home_score, real.away_score) * is_played)


def published(by_claimant, overrides=()):
    claims = [
        Claim(record, claimant, is_override=claimant in overrides)
        for claimant, records in by_claimant.items()
        for record in records
    ]
    return sorted(found.published for found in identify(NBA, 2023, claims) if found.is_published)


AROUND = [game(2, "BOS NYK", (100, 90)), game(60, "DEN UTA", (100, 90))]


@pytest.mark.parametrize("day", [18, 16, 40])
def test_a_game_that_was_played_on_another_day_is_no_longer_scheduled(day):
    played = game(day, score=(105, 100))
    assert published({NEW_FILE: [*AROUND, played], OLD_FILE: [game(17)]}) == sorted([*AROUND, played])


def test_an_earlier_meeting_is_another_game():
    told = {NEW_FILE: [game(3, score=(105, 100))], OLD_FILE: [game(17)]}
    assert len(published(told)) == 2


@pytest.mark.parametrize("second", [game(18), game(18, score=(99, 100))])
def test_daily_files_can_tell_of_one_pair_on_two_days_running(second):
    assert len(published({NEW_FILE: [second], OLD_FILE: [game(17, score=(105, 100))]})) == 2


def test_two_days_running_stay_two_games_in_a_file_that_is_a_day_late():
    right = [game(17, score=(105, 100)), game(18, score=(99, 100))]
    late = [game(18, score=(105, 100)), game(19, score=(99, 100))]
    assert published({ESPN: right, NEW_FILE: late}) == right
    assert published({NEW_FILE: late, OLD_FILE: right}) == right
    assert published({NEW_FILE: right, OLD_FILE: late}) == right
    assert published({NEW_FILE: late, ESPN: right}, overrides=[NEW_FILE]) == late


def test_an_event_is_one_game_whatever_its_date():
    told = {ESPN: [game(9, espn_event_id="7")], ("archive", 0): [game(50, score=(9, 8), espn_event_id="7")]}
    assert published(told) == told["archive", 0]


def test_an_override_that_calls_a_game_off_does_not_hide_its_replay():
    told = {NEW_FILE: [game(17, status="postponed")], ESPN: [game(17, score=(50, 48))]}
    assert published(told, overrides=[NEW_FILE]) == told[NEW_FILE]
    told[ESPN] = [*AROUND, game(40, score=(105, 100))]
    assert published(told, overrides=[NEW_FILE]) == sorted(told[ESPN])


def test_an_overridden_schedule_does_not_hide_results():
    told = {NEW_FILE: [game(17)], ESPN: [game(17, score=(105, 100))]}
    assert published(told, overrides=[NEW_FILE]) == told[ESPN]


def test_a_neutral_floor_needs_only_one_source_that_knows_of_it():
    told = {ESPN: [game(17, score=(105, 100))], NEW_FILE: [game(17, score=(105, 100), is_neutral=True)]}
    assert published(told)[0].is_neutral


def test_a_full_season_has_no_room_for_a_game_that_one_file_lists_twice():
    right = sorted(map(simulated, REGULAR))
    assert published({NEW_FILE: [*right, simulated(REGULAR[500], days_late=1)]}) == right


@example(len(REGULAR) - 2, 1, 1, False)
@given(st.integers(0, len(REGULAR) - 2), st.integers(1, 300), st.sampled_from([-1, 1]), st.booleans())
def test_any_stretch_that_is_a_day_off_adds_no_game(first, count, days_late, is_played):
    right = sorted(map(simulated, REGULAR))
    stretch = [simulated(real, days_late, is_played) for real in REGULAR[first : first + count]]
    assert published({ESPN: right, NEW_FILE: stretch}) == right
