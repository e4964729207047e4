"""Standings and odds as the tables that are published, with teams by their codes."""

import numpy as np
import pandas as pd

from ranking_core.leagues.nba_formats import Format
from ranking_core.simulation.arrays import Floats, Ints
from ranking_core.simulation.postseason import PLAY_IN_OPENERS
from ranking_core.simulation.simulation import Odds
from ranking_core.simulation.situation import Situation
from ranking_core.simulation.tiebreakers import STEP_NAMES, places

WIN_RANGE = (0.1, 0.9)
ROUND_COLUMNS = (
    "playoff_probability",
    "second_round_probability",
    "conference_finals_probability",
    "finals_probability",
    "title_probability",
)


def standings_table(situation: Situation) -> pd.DataFrame:
    """A tie that only a draw could settle is shown in alphabetical order."""
    rules, played = situation.rules, situation.played
    place, settled_by, is_division_winner = places(situation.layout, played, np.zeros(played.wins.shape))
    wins = played.wins[:, 0].astype(int)
    if not wins.any():  # Before the first game there is nothing to settle or to lead.
        settled_by[:], is_division_winner[:] = 0, False
    table = pd.DataFrame(
        {
            "team": rules.teams,
            "conference": [rules.groups[team][0] for team in rules.teams],
            "division": [rules.groups[team][1] for team in rules.teams],
            "place": place[:, 0] + 1,
            "wins": wins,
            "losses": played.meetings.sum(axis=1) - wins,
            "point_differential": played.point_differential[:, 0].astype(int),
            "is_division_leader": is_division_winner[:, 0],
            "tiebreaker": pd.array([STEP_NAMES[step] for step in settled_by[:, 0]], dtype="string"),
        }
    ).sort_values(["conference", "place"], ignore_index=True)
    lead = (table["wins"] - table["losses"]) / 2
    return table.assign(games_behind=lead.groupby(table["conference"]).transform("first") - lead)


def odds_table(rules: Format, odds: Odds) -> pd.DataFrame:
    low, high = (_quantile(odds.wins, share) for share in WIN_RANGE)
    play_in = odds.place[:, PLAY_IN_OPENERS.ravel()].sum(axis=1).clip(max=1)
    return pd.DataFrame(
        {
            "team": rules.teams,
            "expected_wins": odds.wins @ np.arange(odds.wins.shape[1]),
            "wins_low": low,
            "wins_high": high,
            "play_in_probability": play_in * rules.has_play_in,
            **dict(zip(ROUND_COLUMNS, odds.rounds.T, strict=True)),
        }
    )


def seed_table(rules: Format, odds: Odds) -> pd.DataFrame:
    team, seed = np.indices(odds.seed.shape).reshape(2, -1)
    return pd.DataFrame(
        {
            "team": np.array(rules.teams)[team],
            "seed": seed + 1,
            "probability": odds.seed.ravel(),
            "place_probability": odds.place.ravel(),
        }
    )


def _quantile(shares: Floats, share: float) -> Ints:
    below: Ints = (shares.cumsum(axis=1) < share).sum(axis=1)
    return below
