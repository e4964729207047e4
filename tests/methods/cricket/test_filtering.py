"""The one-factorisation filter, against the textbook's one step at a time."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from ranking_core.methods.core.kalman import Belief
from ranking_core.methods.cricket.power.filtering import Motion, Readings, run_filter

PARTS = 5


def moved(belief, motion, years):
    left = np.exp(-motion.decay * years)
    gained = [
        drift * (1 - kept**2) / (2 * decay) if decay else drift * years
        for drift, decay, kept in zip(*motion, left, strict=True)
    ]
    return Belief(belief.mean * left, belief.covariance * np.outer(left, left) + np.diag(gained))


def stepped(belief, motion, design, times, observed, until):
    now = 0
    for row, time, value in zip(design, times, observed, strict=True):
        mean, covariance = moved(belief, motion, time - now)
        gain = covariance @ row / (row @ covariance @ row + 1)
        belief = Belief(mean + gain * (value - row @ mean), covariance - np.outer(gain, row @ covariance))
        now = time
    return moved(belief, motion, until - now)


@settings(max_examples=30)
@given(st.integers(0, 2**32), st.integers(0, 20))
def test_it_believes_what_the_textbook_filter_does(seed, count):
    random = np.random.default_rng(seed)
    root = random.normal(size=(PARTS, PARTS))
    start = Belief(random.normal(size=PARTS), root @ root.T)
    motion = Motion(random.uniform(size=PARTS), random.choice([0, 0.25, 10], PARTS))
    design, observed = random.integers(-1, 2, (count, PARTS)).astype(float), random.normal(size=count)
    times = np.sort(random.uniform(size=count).round(1))
    run = run_filter(start, motion, Readings(csr_array(design), times), observed)

    expected = stepped(start, motion, design, times, observed, 1.0)
    assert run.belief(1.0).mean == pytest.approx(expected.mean)
    assert run.belief(1.0).covariance == pytest.approx(expected.covariance)

    asked, moments = random.normal(size=(3, PARTS)), np.array([0.0, 0.35, 1.0])
    seen = np.searchsorted(times, moments, side="right")
    tracked = np.array(run.track(csr_array(asked), moments, seen))
    for place, (moment, known) in enumerate(zip(moments, seen, strict=True)):
        mean, covariance = stepped(start, motion, design[:known], times[:known], observed[:known], moment)
        expected = np.array([asked @ mean, np.diag(asked @ covariance @ asked.T)])
        assert tracked[:, place] == pytest.approx(expected)
        predicted = run.predict(Readings(csr_array(asked), np.full(3, moment)), np.full(3, known))
        assert np.array(predicted) == pytest.approx(expected)
