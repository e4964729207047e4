"""Nights on which everything goes wrong, beside the same without a fault: thirty real, and fifteen simulated.

They take minutes, so they run apart from the suite: `pytest -m drill`.
"""

from datetime import date, timedelta
from functools import partial

import pytest

from ranking_core.demo import World
from ranking_core.demo.espn import event_id
from tests.drill import faults, mistakes
from tests.drill.faults import cut_short, listed_early, on, reshaped, stalled, status, wrong_score
from tests.drill.nights import Night, check_faulty_nights_end_as_clean_ones

pytestmark = pytest.mark.drill

BOX_SCORES, FORECASTS = "facts.player_box_scores", "results.live_predictions"


def dated(first, count, nights):
    return {first + timedelta(days=number): nights.get(number, Night()) for number in range(count)}


def outage():
    """Not a 429, after which the host is rightly left alone, and the day's injury report is lost."""
    return Night([on("scoreboard|parquet", status(403))], fails=True)


def import_wrong_files(site):
    """An old schedule, and a week with UTC dates, are harmless. The rest is taken back."""
    today = site.sources.today
    week = mistakes.stored_games(site.rows, today - timedelta(days=9), today - timedelta(days=3))
    to_come = mistakes.stored_games(site.rows, today + timedelta(days=2), today + timedelta(days=4))

    def put(name, games, *options):
        return site.command("import", mistakes.games_file(site.folder / f"{name}.csv", games), *options)

    assert put("utc", mistakes.shifted(week, 1)) == put("schedule", mistakes.shifted(to_come, -1)) == 0
    assert put("mistyped", mistakes.shifted(week, 7305)) == 1
    assert site.command("rate", f"--to={today.replace(year=2042)}") != 0
    assert put("swapped", mistakes.with_scores_swapped(week), "--override") == 0
    assert not site.is_well()
    assert site.command("import", "--undo", "last") == 0


def misdated():
    return [on("scoreboard", mistakes.a_day_late()), on("match_results", mistakes.invented_match)]


def incomplete():
    return [on("/odds", status(404)), on("summary", mistakes.no_players)]


def contradictory():
    return [
        on("scoreboard", mistakes.scores_swapped()),
        on("summary", mistakes.starters_marked_as_not_playing),
    ]


def empty():
    return [on("scoreboard", mistakes.no_events), on("match_results", mistakes.empty_year)]


def test_thirty_real_nights_of_faults_end_as_clean_ones(tmp_path_factory, shared):
    moved = partial(listed_early, "422200440", "2022-12-04T01:00Z")
    nights = {
        0: Night(runs_at_once=2),
        1: Night([on("scoreboard", status(500))]),
        2: Night([on("summary", status(403))]),
        3: Night([on("/odds", status(429))], fails=True),
        4: Night([on("summary", stalled, times=1)]),
        5: Night(misdated()),
        6: Night([on("scoreboard", cut_short)]),
        7: Night([on("scoreboard", reshaped)]),
        8: Night([on("summary", reshaped)]),
        9: Night([on("match_results", status(403))], fails=True),
        10: Night([on("scoreboard", wrong_score("2022-12-01"))]),
        11: Night([on("match_results", cut_short)], fails=True),
        12: Night([on("scoreboard", moved("STATUS_SCHEDULED"))]),
        13: Night([on("scoreboard", moved("STATUS_POSTPONED"))]),
        14: Night(contradictory(), is_unwell=True),
        15: Night([on("futures", status(500), times=4)], fails=True, is_retried=True),
        16: Night([on("injuries", cut_short, times=1)], fails=True, is_retried=True),
        17: Night(killed_at=[BOX_SCORES]),
        18: Night(killed_at=[FORECASTS]),
        19: Night(loses_postgres=True),
        20: Night(runs_at_once=2),
        21: Night(before=import_wrong_files, fills_the_disk=True, is_unwell=False),
        22: Night(empty(), fails=True, is_unwell=True),
        **{number: outage() for number in (23, 24, 25, 26)},
        27: Night(incomplete(), fails=True, is_unwell=True),
    }
    check_faulty_nights_end_as_clean_ones(
        tmp_path_factory, partial(faults.Replay, shared), dated(date(2022, 11, 21), 30, nights)
    )


def simulated_game_that_can_move_to(day):
    """One of a few days later, both of whose teams are free on that day."""
    season = World().basketball_season(2023)
    busy = {team for game in season.games if game.day == day for team in (game.home_team, game.away_team)}
    later = (game for game in season.games if game.day > day + timedelta(days=2))
    return event_id(season, next(game for game in later if busy.isdisjoint((game.home_team, game.away_team))))


@pytest.mark.xdist_group("simulated nights")
def test_fifteen_simulated_nights_of_the_same_faults_end_as_clean_ones(tmp_path_factory):
    moved = partial(listed_early, simulated_game_that_can_move_to(date(2022, 11, 9)), "2022-11-10T01:00Z")
    undated = [on("futures", status(500), times=4), on("injuries", cut_short, times=1)]
    nights = {
        0: Night(runs_at_once=2),
        1: Night(
            [on("scoreboard", status(500)), on("summary", status(403)), on("/odds", status(429))], fails=True
        ),
        2: Night([on("scoreboard", moved("STATUS_SCHEDULED")), on("summary", stalled, times=1)]),
        3: Night([on("scoreboard", moved("STATUS_POSTPONED")), *undated], fails=True, is_retried=True),
        4: Night([on("scoreboard", wrong_score("2022-11-11"))], killed_at=[BOX_SCORES, FORECASTS]),
        5: Night([on("scoreboard|summary", reshaped), on("match_results", status(403))], fails=True),
        6: Night([on("scoreboard|match_results", cut_short)], fails=True),
        7: outage(),
        8: outage(),
        9: Night(incomplete(), loses_postgres=True),
        10: Night(misdated()),
        11: Night(empty(), fails=True, is_unwell=True),
        12: Night(contradictory(), is_unwell=True),
        13: Night(before=import_wrong_files, fills_the_disk=True),
    }
    check_faulty_nights_end_as_clean_ones(
        tmp_path_factory, faults.Simulation, dated(date(2022, 11, 7), 15, nights)
    )
