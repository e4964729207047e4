"""Series, the bracket, importance and what-ifs, against exact sums and against playing each case out."""

from datetime import timedelta
from itertools import product
from math import prod

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.season_speed import OPENING_NIGHT, made_up_strengths
from ranking_core.simulation.comparison import STANDARD_ERROR, compare
from ranking_core.simulation.odds import forecast
from ranking_core.simulation.postseason.series import endings_of
from ranking_core.simulation.postseason.tables import bracket_table, series_table
from ranking_core.simulation.simulation import World
from ranking_core.simulation.situation import situation_on
from ranking_core.simulation.strengths import Dynamics
from tests.simulation.worlds import (
    FORMAT,
    MIDSEASON,
    NBA,
    PLAY_IN_DAY,
    SUMMER,
    by_place,
    played_until,
    with_games,
)

REGULAR = played_until(SUMMER)
EAST, WEST = by_place(REGULAR)
NO_PLAY_IN = NBA.season_format(2019)
TEAMS = list(FORMAT.teams)
STRENGTHS = made_up_strengths(4.5)
COINS = made_up_strengths(0)._replace(rating_sd=np.zeros(30), postseason_home_advantage=np.zeros(30))
STILL = Dynamics(least_sd=0, drift_sd=0)
HIGH, LOW = EAST[1], EAST[8]


def playoffs(winners, played):
    """The first `played` games of a series are known, and the others are still to come."""
    games = with_games(REGULAR, "playoff", [(HIGH, LOW, winner) for winner in winners])
    return situation_on(PLAY_IN_DAY + timedelta(days=played), NO_PLAY_IN, games.assign(game_id=games.index))


@given(st.integers(0, 3).flatmap(lambda n: st.lists(st.floats(0, 1), min_size=2 * n + 1, max_size=2 * n + 1)))
def test_endings_equal_a_sum_over_every_run_of_games(chances):
    expected = {}
    for run in product((True, False), repeat=len(chances)):
        scores = ((sum(run[:n]), n - sum(run[:n])) for n in range(1, len(run) + 1))
        score = next(score for score in scores if max(score) > len(run) // 2)
        share = prod(p if won else 1 - p for p, won in zip(chances, run, strict=True))
        expected[score] = expected.get(score, 0) + share
    assert endings_of(np.array(chances)) == pytest.approx(expected, abs=1e-12)


def test_a_series_of_coins_has_its_exact_endings_from_the_score_so_far():
    situation = playoffs([HIGH, LOW, LOW], played=3)
    table = series_table(situation, forecast(World(situation, COINS, dynamics=STILL), 50).pairings)
    assert table.groupby("team")["probability"].sum().tolist() == pytest.approx([1] * 8)
    theirs = table[table["team"] == HIGH]
    assert set(theirs[["opponent", "team_wins_so_far", "opponent_wins_so_far"]].itertuples(False)) == {
        (LOW, 1, 2)
    }
    assert theirs.set_index(["team_wins", "opponent_wins"])["probability"].to_dict() == {
        (4, 2): 2 / 16, (4, 3): 3 / 16, (1, 4): 4 / 16, (2, 4): 4 / 16, (3, 4): 3 / 16
    }  # fmt: skip


def test_a_series_that_is_over_leaves_the_odds_and_stays_in_the_bracket():
    situation = playoffs([LOW] * 4, played=4)
    pairings = forecast(World(situation, STRENGTHS), 500).pairings
    assert HIGH not in set(series_table(situation, pairings)["team"])
    [row] = bracket_table(situation, pairings).query("team == @HIGH").itertuples(False)
    assert row == (1, HIGH, LOW, 0, 4, 1, 0)


def test_the_bracket_agrees_with_the_odds_of_each_round():
    situation = situation_on(PLAY_IN_DAY, FORMAT, REGULAR)
    odds, pairings, _ = forecast(World(situation, STRENGTHS), 6_000)
    bracket = bracket_table(situation, pairings)
    bracket["through"] = bracket["meeting_probability"] * bracket["win_probability"]
    reached, through = (
        pd.pivot_table(bracket, name, "team", "round", "sum").reindex(TEAMS).fillna(0).to_numpy()
        for name in ("meeting_probability", "through")
    )
    assert reached[:, 1:] == pytest.approx(odds.rounds[:, :-1])
    assert through[:, 1:] == pytest.approx(odds.rounds[:, 1:], abs=0.02)
    sure = [TEAMS.index(team) for team in EAST[3:7]]
    assert through[sure, 1] == pytest.approx(odds.rounds[sure, 1], abs=5e-4)
    assert reached[:, 0].sum() == pytest.approx(12)
    assert set(series_table(situation, pairings)["team"]) == {*EAST[3:5], *WEST[3:5]}


def test_only_games_that_must_be_played_have_an_importance_and_an_elimination_is_exact():
    situation = playoffs([HIGH, HIGH, HIGH, LOW, LOW, LOW, LOW], played=3)
    [(game, stakes)] = forecast(World(situation, COINS, dynamics=STILL), 20_000).stakes.items()
    assert game.number == 3
    assert stakes.title == pytest.approx(np.array([[7 / 64, 1 / 8], [0, 1 / 64]]), abs=0.006)
    assert stakes.title[1, 0] == 0


def test_later_playoff_games_change_no_chance():
    short, long = ([HIGH, LOW, *rest] for rest in ([HIGH] * 3, [HIGH, HIGH, LOW, LOW, LOW]))
    one, other = (forecast(World(playoffs(winners, played=2), STRENGTHS), 300) for winners in (short, long))
    np.testing.assert_equal((one[:2], list(one.stakes.values())), (other[:2], list(other.stakes.values())))


def test_a_games_importance_is_what_supposing_its_result_gives():
    late = OPENING_NIGHT + timedelta(days=150)
    world = World(situation_on(late, FORMAT, played_until(late)), STRENGTHS)
    stakes = forecast(world, 24_000).stakes
    game = max(stakes, key=lambda game: np.diff(stakes[game].playoffs).sum())
    lost, won = compare(*(world._replace(results={game: wins}) for wins in (False, True)), 12_000)[:2]
    host, visitor = ([odds.rounds[team, 0] for odds in (lost, won)] for team in (game.home, game.away))
    assert host[1] - host[0] > 0.05
    assert stakes[game].playoffs == pytest.approx(np.array([host, visitor[::-1]]), abs=0.02)


def test_a_change_of_nothing_is_exactly_nothing_and_a_small_one_keeps_its_sign():
    world = World(situation_on(MIDSEASON, FORMAT, played_until(MIDSEASON)), STRENGTHS)
    same = compare(world, world)
    np.testing.assert_equal(same.baseline, same.supposed)
    best = same.baseline.rounds[:, -1].argmax()
    better = world._replace(
        strengths=STRENGTHS._replace(outlook=STRENGTHS.outlook + 0.1 * (np.arange(30) == best))
    )
    nudged = compare(world, better)
    assert 0 < (nudged.supposed.rounds - nudged.baseline.rounds)[best, -1] < 0.02
    assert nudged.errors.max() < STANDARD_ERROR


def test_the_stated_error_is_the_spread_over_seeds():
    late = OPENING_NIGHT + timedelta(days=140)
    world = World(situation_on(late, FORMAT, played_until(late)), STRENGTHS)
    other = world._replace(strengths=STRENGTHS._replace(outlook=STRENGTHS.outlook * 0.5))
    runs = [compare(world, other, 400, seed) for seed in range(30)]
    changes = np.array([(run.supposed.rounds - run.baseline.rounds)[:, [0, -1]].T for run in runs])
    stated = np.mean([run.errors**2 for run in runs], axis=(0, 2))
    assert changes.var(axis=0, ddof=1).mean(axis=1) == pytest.approx(stated, rel=0.35)
