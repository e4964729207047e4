from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from benchmarks.simulated_nba import simulated_season
from ranking_core.methods.basketball import teamrank
from tests.methods.basketball.power.small_league import small_season
from tests.methods.generic.seasons import TEAMS, games, rated, season_of

THETA = np.array([0.33, 0.04, 0.29, -0.16, -0.03])
LINK = dict(zip(teamrank.WEIGHTS, [*THETA, -0.19], strict=True))
COLUMNS = ("defensive_rebounds", "assists", "turnovers", "fouls")
RING = [(day, day, (day + 1) % 6, margin, False) for day, margin in enumerate((20, 4, -9, 12, -2, -30))]


def with_box_scores(season, leads):
    """`leads` is games by `COLUMNS`."""
    box = {f"{side}_offensive_rebounds": 10.0 for side in ("home", "away")}
    for column, lead in zip(COLUMNS, leads.T, strict=True):
        box |= {f"home_{column}": 30.0 + lead, f"away_{column}": 30.0}
    return replace(season, games=season.games.assign(**box))


@settings(max_examples=25)
@given(games)
def test_it_is_the_fixed_point_of_the_papers_equations(games):
    leads = np.random.default_rng(len(games)).integers(-12, 12, (len(games), 4))
    season = with_box_scores(season_of(games), leads)
    links, played, wins = np.zeros((len(TEAMS), len(TEAMS))), np.zeros(len(TEAMS)), np.zeros(len(TEAMS))
    for game, lead in zip(season.games.itertuples(), leads, strict=True):
        performance = THETA @ ([game.home_margin, *lead] / np.array([13, 9, 7, 5, 5]))
        links[game.home, game.away] += np.exp(performance - 0.19 * (not game.is_neutral))
        links[game.away, game.home] += np.exp(-performance)
        played[[game.home, game.away]] += 1
        wins[game.home if game.home_margin > 0 else game.away] += 1
    links /= played.clip(1)[:, None]
    links /= links.sum(axis=0).clip(1e-12)
    alpha, strength = played * 0.1 / (played * 0.1 + 1), wins
    for _ in range(200):
        strength = alpha * (links @ strength) + (1 - alpha) * wins
    ours = rated("teamrank", season, **LINK, variance_ratio=0.1).rating[0]
    np.testing.assert_allclose(ours, strength / strength.sum(), atol=1e-9)


def test_a_game_without_a_box_score_gets_the_usual_one_for_its_margin_and_not_zeros():
    slopes = np.array([0.3, 0.3, -0.1, -0.05])
    parameters = LINK | {f"{stat}_per_point": s for stat, s in zip(teamrank.STATS[1:], slopes, strict=True)}
    usual = np.outer([game[3] for game in RING], slopes)
    missing, zeros = usual.copy(), usual.copy()
    missing[0], zeros[0] = np.nan, 0
    full, without, flat = (
        rated("teamrank", with_box_scores(season_of(RING), leads), **parameters).rating
        for leads in (usual, missing, zeros)
    )
    np.testing.assert_allclose(without, full, atol=1e-9)
    assert without[0, 0] > flat[0, 0] + 1e-4


@pytest.mark.parametrize("prior", teamrank.PRIOR_METHODS)
def test_with_no_weight_on_the_games_it_ranks_as_its_prior_does(prior):
    season = simulated_season(2016)
    day = np.array(["2016-02-01"], dtype="datetime64[D]")
    ours = rated("teamrank", season, day, prior_method=teamrank.PRIOR_METHODS.index(prior), variance_ratio=0)
    assert np.corrcoef(ours.rating[0], rated(prior, season, day).rating[0])[0, 1] > 0.999


@pytest.mark.parametrize(("games_a_team", "learns"), [(30, True), (10, False)])
def test_a_small_league_learns_its_link_unless_its_seasons_are_too_short(games_a_team, learns):
    seasons = [small_season(games_a_team, seed=year, season=year) for year in range(2016, 2024)]
    fitted = teamrank.fit(seasons[: 90 // games_a_team], teamrank.DEFAULTS)
    assert (fitted["points_weight"] != teamrank.DEFAULTS["points_weight"]) == learns


def test_a_fit_is_seeded_and_needs_no_box_scores():
    first, second = (teamrank.fit([simulated_season(2016)], teamrank.DEFAULTS) for _ in range(2))
    assert first == second
    assert first["points_weight"] != teamrank.DEFAULTS["points_weight"]
    assert np.isfinite(list(first.values())).all()
