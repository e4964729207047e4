import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import ndtr
from scipy.stats import kstest

from benchmarks.season_speed import OPENING_NIGHT, made_up_strengths
from ranking_core.errors import InputError
from ranking_core.simulation.chance import normal_cdf, normals
from ranking_core.simulation.odds import simulate
from ranking_core.simulation.situation import situation_on
from ranking_core.simulation.strengths import Dynamics
from ranking_core.simulation.tables import odds_table, seed_table
from tests.simulation.worlds import FORMAT, MIDSEASON, NBA, SUMMER, played_until

OPENING = situation_on(OPENING_NIGHT, FORMAT, played_until(OPENING_NIGHT))
STILL = Dynamics(least_sd=0, drift_sd=0, kept_per_100_days=1)
STRENGTHS = made_up_strengths(4.5)
CERTAIN = STRENGTHS._replace(rating_sd=np.zeros(30))


@pytest.mark.parametrize("day", [OPENING_NIGHT, MIDSEASON, SUMMER])
@pytest.mark.parametrize("has_play_in", [True, False])
def test_the_odds_add_up(day, has_play_in):
    season_format = FORMAT if has_play_in else NBA.season_format(2019)
    odds = simulate(situation_on(day, season_format, played_until(day)), STRENGTHS, 1_501)
    totals, seeds = odds_table(season_format, odds).sum(), seed_table(season_format, odds)

    assert odds.rounds.sum(axis=0) == pytest.approx([16, 8, 4, 2, 1])
    assert totals["expected_wins"] == pytest.approx(1230)
    assert totals["play_in_probability"] == pytest.approx(8 * has_play_in)
    for column in ("probability", "place_probability"):
        assert seeds.groupby("team")[column].sum().to_numpy() == pytest.approx(1)
        assert seeds.groupby("seed")[column].sum().to_numpy() == pytest.approx(2)
    assert odds.seed[:, :8].sum(axis=1) == pytest.approx(odds.rounds[:, 0])


def test_equal_teams_have_equal_chances():
    odds = simulate(OPENING, made_up_strengths(0), 40_000)
    assert odds.rounds[OPENING.layout.conference == 0, -1].sum() == pytest.approx(0.5, abs=0.008)
    assert odds.rounds[:, -1] == pytest.approx(1 / 30, abs=0.004)
    assert odds.seed == pytest.approx(1 / 15, abs=0.006)


def test_the_same_seed_gives_the_same_odds():
    first, again, other = (simulate(OPENING, STRENGTHS, 300, seed=seed) for seed in (0, 0, 1))
    np.testing.assert_equal(first, again)
    assert (first.wins != other.wins).any()


def test_known_strengths_give_the_win_totals_of_independent_games():
    home, away = OPENING.remaining.home, OPENING.remaining.away
    chance = ndtr((CERTAIN.outlook[0, home] - CERTAIN.outlook[0, away] + 2.5) / 12.5)
    mean = np.bincount(np.r_[home, away], np.r_[chance, 1 - chance])
    variance = np.bincount(np.r_[home, away], np.tile(chance * (1 - chance), 2))

    wins, totals = simulate(OPENING, CERTAIN, 10_000, STILL).wins, np.arange(128)

    assert wins @ totals == pytest.approx(mean, abs=0.17)
    assert wins @ totals**2 - (wins @ totals) ** 2 == pytest.approx(variance, rel=0.06)


@pytest.mark.parametrize(
    ("strengths", "dynamics"),
    [
        (STRENGTHS._replace(rating_sd=np.full(30, 3)), STILL),
        (CERTAIN, replace(STILL, drift_sd=0.3)),
        (CERTAIN, replace(STILL, least_sd=3)),
    ],
)
def test_uncertainty_and_drift_each_widen_the_ranges_and_humble_the_favourite(strengths, dynamics):
    sure, unsure = (
        odds_table(FORMAT, simulate(OPENING, s, 2_500, d))
        for s, d in ((CERTAIN, STILL), (strengths, dynamics))
    )
    assert (unsure["wins_high"] - unsure["wins_low"]).mean() > (
        sure["wins_high"] - sure["wins_low"]
    ).mean() + 3
    assert unsure["title_probability"].max() < sure["title_probability"].max() - 0.03


def test_strengths_walk_at_random_from_todays_uncertainty():
    days = np.array([0.0, 25, 100])
    walk = replace(STILL, drift_sd=0.2).surprises(np.random.default_rng(0), np.full(30, 2.0), days, 2_000)
    assert np.cov(walk.reshape(3, -1)) == pytest.approx(4 + 0.04 * np.minimum.outer(days, days), rel=0.03)


def test_each_game_is_played_at_the_strength_expected_on_its_day():
    hurt = CERTAIN._replace(outlook=CERTAIN.outlook - np.array([[4], [2], [0]]))
    expected = STILL.expected(hurt, np.array([0, 1, 40]))
    assert (expected - CERTAIN.outlook).mean(axis=1) == pytest.approx([-4, -2, 0])


def test_a_rating_fades_over_the_regular_season():
    dynamics = replace(STILL, kept_per_100_days=0.5)
    assert dynamics.expected(CERTAIN, np.array([200])) == pytest.approx(CERTAIN.outlook / 4)


def test_the_cheap_normals_are_normal():
    assert kstest(normals(np.random.default_rng(0), (200_001,)), "norm").pvalue > 0.05


def test_the_cheap_normal_curve_is_close_and_exact_at_its_ends():
    values = np.r_[-np.inf, np.linspace(-9, 9, 1001), np.inf].astype(np.float32)
    assert normal_cdf(values) == pytest.approx(ndtr(values), abs=2e-4)
    assert normal_cdf(values)[[0, -1]].tolist() == [0, 1]


def test_memory_does_not_grow_with_the_number_of_seasons():
    peaks = []
    for seasons in (9_000, 45_000):
        tracemalloc.start()
        simulate(OPENING, STRENGTHS, seasons)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.1 * peaks[0] < 100e6


@pytest.mark.parametrize("seasons", [0, -1, 10_000_001])
def test_a_senseless_number_of_seasons_is_refused(seasons):
    with pytest.raises(InputError, match="between 1 and 10,000,000"):
        simulate(OPENING, STRENGTHS, seasons)
