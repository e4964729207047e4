from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ranking_core.methods.basketball.power import METHOD
from ranking_core.methods.basketball.power.market import closing_margins
from ranking_core.methods.core.walk import fixtures_of
from tests.methods.basketball.power.small_league import (
    ATL,
    BOS,
    DEN,
    MIA,
    NYK,
    STRENGTH,
    day,
    forecast,
    rated,
    small_season,
    star,
    unpriced,
    with_games,
    with_prices,
    with_report,
    with_roster,
)

SEASON = small_season()
CAUSES = ("results", "market", "injuries", "roster")
LAST = (SEASON.games["game_date"] == day(58)) * (
    (SEASON.games["home"] == ATL) - 1 * (SEASON.games["away"] == ATL)
)
"""1 or -1 in Atlanta's last game, as it is at home or away."""
TITLE_ODDS = np.array([200, 400, 700, 1200, 2500, 5000, 10000, 30000.0])


def test_lines_reveal_the_true_strengths_better_than_results_do():
    with_lines, without = (rated(season, 60) for season in (SEASON, unpriced(SEASON)))
    errors = [np.std(ratings.rating[0] - STRENGTH) for ratings in (with_lines, without)]
    assert errors[0] < min(1, errors[1])
    assert errors[1] < 3
    assert (with_lines.rating_sd < without.rating_sd).all()


def test_the_standard_deviation_is_about_the_size_of_the_error():
    seasons = (rated(unpriced(small_season(seed=seed)), 60) for seed in range(12))
    errors = [(ratings.rating[0] - STRENGTH) / ratings.rating_sd[0] for ratings in seasons]
    assert 0.7 < np.std(errors) < 1.3


@settings(max_examples=10)
@given(seed=st.integers(0, 999), rounds=st.integers(1, 12), has_lines=st.booleans())
def test_the_parts_add_up(seed, rounds, has_lines):
    season = with_report(small_season(rounds, seed), 2 * rounds - 2, {star(ATL): "out"})
    season = season if has_lines else unpriced(season)
    days = day(np.arange(2 * rounds))
    ratings = METHOD.rate(season, days, METHOD.defaults, {})
    forecasts = ratings.forecast(fixtures_of(season.games, days))

    assert list(forecasts.parts) == ["teams", "home", "rest", "absences"]
    assert sum(forecasts.parts.values()) == pytest.approx(forecasts.home_margin)
    assert ((forecasts.home_win_probability > 0.5) == (forecasts.home_margin > 0)).all()
    assert ratings.details["offence"] + ratings.details["defence"] == pytest.approx(ratings.rating)
    assert ratings.rating.sum(axis=1) == pytest.approx(0, abs=1e-9)
    causes = [ratings.details[f"{cause}_points"] for cause in CAUSES]
    assert sum(causes) == pytest.approx(ratings.rating)
    assert (ratings.details["full_strength_rating"] >= ratings.rating - 1e-9).all()


def test_a_game_never_sees_its_own_line_or_result():
    is_today = SEASON.games["game_date"] >= day(40)
    changed = with_games(
        SEASON,
        **{name: SEASON.games[name] + 9 * is_today for name in ("home_spread", "home_margin", "home_points")},
    )
    assert forecast(rated(changed, 40), 40) == forecast(rated(SEASON, 40), 40)
    assert forecast(rated(changed, 41), 42) != forecast(rated(SEASON, 41), 42)


def test_a_neutral_game_has_no_home_side():
    ratings = rated(SEASON, 62)
    there, back = (forecast(ratings, 62, *sides, is_neutral=True) for sides in ((DEN, MIA), (MIA, DEN)))
    assert there.parts["home"] == 0
    assert there.home_win_probability + back.home_win_probability == pytest.approx(1)
    assert there.total == pytest.approx(back.total)


def test_home_advantage_follows_the_season():
    home = [
        forecast(rated(small_season(home_points=points), 60), 60).parts["home"][0] for points in (0.0, 5.0)
    ]
    assert home[0] < 1 < 4 < home[1]


def test_a_team_that_played_last_night_is_tired():
    last_night = SEASON.games[SEASON.games["game_date"] == day(58)]
    tired, rested = last_night["home"].iloc[0], last_night["home"].iloc[1]
    season = replace(
        SEASON, games=SEASON.games.drop(last_night.index[1:]), player_games=SEASON.player_games[:0]
    )
    ratings = rated(season, 59)
    assert (
        forecast(ratings, 59, tired, rested).parts["rest"]
        < -0.5
        < 0.5
        < forecast(ratings, 59, rested, tired).parts["rest"]
    )


def test_gaps_widen_in_the_postseason():
    ratings = rated(SEASON, 62, postseason_stretch=1.2)
    regular, playoff = (forecast(ratings, 62, ATL, NYK, is_postseason=flag) for flag in (False, True))
    assert playoff.parts["teams"] == pytest.approx(1.2 * regular.parts["teams"])
    assert playoff.total < regular.total


def test_a_team_in_high_scoring_games_is_all_offence():
    extra = 10 * (SEASON.games[["home", "away"]] == DEN).any(axis=1)
    points = {side: SEASON.games[side] + extra / 2 for side in ("home_points", "away_points")}
    ratings = rated(with_games(SEASON, total=220.0 + extra, **points), 60)
    assert (ratings.details["offence"] - ratings.details["defence"]).argmax() == DEN
    assert forecast(ratings, 60, DEN, BOS).total - forecast(ratings, 60).total == pytest.approx(10, abs=2)


def test_pace_alone_is_neither_offence_nor_defence():
    pace = 1 + 0.05 * (SEASON.games[["home", "away"]] == DEN).any(axis=1)
    counts = [
        name
        for name in SEASON.games
        if name.endswith(("points", "attempted", "made", "rebounds", "turnovers"))
    ]
    fast = with_games(SEASON, **{name: SEASON.games[name] * pace for name in [*counts, "total"]})
    ratings = rated(fast, 60)
    assert forecast(ratings, 60, DEN, BOS).total > forecast(ratings, 60).total + 8
    assert ratings.details["offence"] == pytest.approx(ratings.details["defence"], abs=3)


def test_a_defeat_by_hot_shooting_counts_for_less():
    season, last = unpriced(SEASON), SEASON.games.index[-1]
    lucky = with_games(
        season, away_threes_made=season.games["away_threes_made"] + 8 * (season.games.index == last)
    )
    team = season.games["home"][last]
    plain = rated(season, 59).rating[0, team]
    in_the_filter = rated(lucky, 59).rating[0, team]
    with_recent_form = rated(lucky, 59, recent_opponent_three_point_luck_points=0.1).rating[0, team]
    assert plain + 0.1 < in_the_filter < with_recent_form - 0.1


def test_one_mistyped_line_does_limited_harm():
    spread = SEASON.games["home_spread"].where(SEASON.games.index != SEASON.games.index[-1], -55.0)
    assert abs(rated(with_games(SEASON, home_spread=spread), 59).rating - rated(SEASON, 59).rating).max() < 5


@pytest.mark.parametrize("prices", [{"title_odds": TITLE_ODDS}, {"win_total": 41 + 2.5 * STRENGTH}])
def test_futures_order_the_teams_before_the_first_game(prices):
    blind, priced = rated(SEASON, -5), rated(with_prices(SEASON, -10, **prices), -5)
    assert not blind.rating.any()
    assert (np.diff(priced.rating[0]) < 0).all()
    assert (priced.rating_sd < blind.rating_sd).all()


def test_opening_night_has_a_table_if_anything_is_known_by_then():
    season = small_season(rounds=2, season=2024)
    assert day(0, 2024) in METHOD.input_days(season)
    assert rated(season, 0, rated(SEASON, 250).state).is_ranked.all()
    assert not rated(season, 0).is_ranked.any()


def test_an_unchanged_price_seen_again_changes_nothing():
    once = daily = with_prices(unpriced(SEASON), -10, TITLE_ODDS)
    for number in range(-9, 30):
        daily = with_prices(daily, number, TITLE_ODDS)
    assert (rated(daily, 30).rating == rated(once, 30).rating).all()
    assert (rated(daily, 30).rating_sd == rated(once, 30).rating_sd).all()
    assert rated(with_prices(once, 30, TITLE_ODDS[::-1]), 30).rating[0, NYK] > rated(once, 30).rating[0, NYK]


@pytest.mark.parametrize("priced", [5, 6, 7])
def test_teams_without_title_odds_rank_below_those_that_fill_the_book(priced):
    odds = np.array([150, 250, 400, 700, 1200, 2500, 5000, np.nan])
    rating = rated(with_prices(SEASON, -10, np.where(np.arange(8) < priced, odds, np.nan)), -5).rating[0]
    assert rating[priced:].max() < rating[:priced].min()


def test_a_favourite_left_out_of_the_title_odds_is_not_taken_for_an_outsider():
    rating = rated(with_prices(SEASON, -10, np.append(np.nan, TITLE_ODDS[1:])), -5).rating[0]
    assert rating[ATL] > rating[DEN]


@pytest.mark.parametrize(
    ("cause", "change"),
    [
        ("injuries", lambda season: with_report(season, 59, {star(ATL): "out"}, is_out_for_season=True)),
        ("roster", lambda season: with_roster(season, 59, BOS, [star(ATL)])),
        ("market", lambda season: with_games(season, home_spread=season.games["home_spread"] + 8 * LAST)),
        ("results", lambda season: with_games(season, home_margin=season.games["home_margin"] - 30 * LAST)),
    ],
)
def test_a_change_is_put_down_to_its_cause(cause, change):
    before, after = rated(SEASON, 59), rated(change(SEASON), 59)
    moved = {
        name: (after.details[f"{name}_points"] - before.details[f"{name}_points"])[0, ATL] for name in CAUSES
    }
    assert moved.pop(cause) < -0.3
    assert max(map(abs, moved.values())) < 0.25


def test_without_prices_nothing_is_put_down_to_the_market():
    assert not rated(unpriced(SEASON), 60).details["market_points"].any()


def test_a_summer_is_put_down_to_the_roster():
    last = rated(SEASON, 285)
    opening = rated(small_season(rounds=0, season=2024), -5, last.state)
    for cause in ("results_points", "market_points"):
        assert opening.details[cause] == pytest.approx(last.details[cause])


def test_a_moneyline_stands_in_for_a_spread_but_never_overrules_one():
    games = SEASON.games[:3].assign(home_spread=[np.nan, -5, 5], home_moneyline=-200.0, away_moneyline=170.0)
    alone, agreeing, disagreeing = closing_margins(games)
    assert 3.5 < alone < 5.5
    assert 3.5 < agreeing < 5.5
    assert disagreeing < -4


def test_a_season_opens_on_a_share_of_the_last():
    last = rated(SEASON, 250)
    opening = rated(small_season(rounds=0, season=2024), -5, last.state, last_roster_share=0)
    assert opening.rating[0] == pytest.approx(0.55 * last.rating[0], abs=0.3)
    assert opening.games.sum() == 0
    assert len(opening.players) == 80
