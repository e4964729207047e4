import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from ranking_core.methods.core.kalman import BATCH, Belief, observe, running_regression


@settings(derandomize=True, max_examples=40, deadline=None)
@given(seed=st.integers(0, 10**6), size=st.integers(1, 12), count=st.integers(0, 20))
def test_it_agrees_with_bayesian_least_squares(seed, size, count):
    random = np.random.default_rng(seed)
    root = random.normal(size=(size, size))
    prior = Belief(random.normal(size=size), root @ root.T + np.eye(size))
    design, observed = random.normal(size=(count, size)), random.normal(size=count)
    noise = random.uniform(0.1, 5, count)

    posterior = observe(prior, design, observed, noise)

    precision = np.linalg.inv(prior.covariance)
    covariance = np.linalg.inv(precision + design.T / noise @ design)
    mean = covariance @ (precision @ prior.mean + design.T @ (observed / noise))
    np.testing.assert_allclose(posterior.mean, mean, atol=1e-8)
    np.testing.assert_allclose(posterior.covariance, covariance, atol=1e-8)


def test_an_observation_as_sure_as_the_prior_meets_it_half_way_and_leaves_it_unchanged():
    prior = Belief(np.zeros(1), np.full((1, 1), 4.0))

    posterior = observe(prior, np.ones((1, 1)), np.array([10.0]), 4.0)

    assert (posterior.mean[0], posterior.covariance[0, 0]) == pytest.approx((5, 2))
    assert (prior.mean[0], prior.covariance[0, 0]) == (0, 4)


def test_an_exact_observation_of_something_certain_raises():
    with pytest.raises(ArithmeticError, match="positive definite"):
        observe(Belief(np.zeros(1), np.zeros((1, 1))), np.ones((1, 1)), np.ones(1), 0.0)


@pytest.mark.parametrize("observations", [0, 1, 12, BATCH + 3])
def test_a_running_regression_is_the_filter_at_every_step(observations):
    random = np.random.default_rng(observations)
    mean, variance, noise = random.normal(size=5), random.uniform(1, 4, 5), random.uniform(1, 4, observations)
    design, observed = random.normal(size=(observations, 5)), random.normal(size=observations)
    means, variances = running_regression(
        mean, variance, csr_array(design), observed, noise, np.arange(observations + 1)
    )
    for seen in range(observations + 1):
        belief = observe(Belief(mean, np.diag(variance)), design[:seen], observed[:seen], noise[:seen])
        assert means[seen] == pytest.approx(belief.mean)
        assert variances[seen] == pytest.approx(belief.covariance.diagonal())
