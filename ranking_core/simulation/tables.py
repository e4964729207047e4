"""Standings and odds as the tables that are published, with teams by their codes."""

from collections.abc import Mapping
from datetime import date, timedelta

import numpy as np
import pandas as pd

from ranking_core.leagues.rules import SeasonFormat
from ranking_core.simulation.arrays import Floats, Ints, Layout
from ranking_core.simulation.importance import Stakes
from ranking_core.simulation.odds import Odds
from ranking_core.simulation.postseason.bracket import play_in_openers, rounds_of
from ranking_core.simulation.situation import Coming, Situation
from ranking_core.simulation.tiebreakers import STEP_NAMES, places

WIN_RANGE = (0.1, 0.9)


def standings_table(situation: Situation) -> pd.DataFrame:
    """A tie that only a draw could settle is shown in alphabetical order."""
    teams, group, played = situation.season_format.teams, situation.layout.group, situation.played
    place, settled_by, is_division_winner = places(situation.layout, played, np.zeros(played.wins.shape))
    wins = played.wins[:, 0].astype(int)
    if not wins.any():  # Before the first game there is nothing to settle or to lead.
        settled_by[:], is_division_winner[:] = 0, False
    table = pd.DataFrame(
        {
            "team": list(teams),
            "conference": pd.array([team.conference or None for team in teams.values()], dtype="string"),
            "division": pd.array([team.division or None for team in teams.values()], dtype="string"),
            "place": place[:, 0] + 1,
            "wins": wins,
            "losses": played.meetings.sum(axis=1) - wins,
            "point_differential": played.point_differential[:, 0].astype(int),
            "is_division_leader": is_division_winner[:, 0],
            "tiebreaker": pd.array([STEP_NAMES[step] for step in settled_by[:, 0]], dtype="string"),
        }
    )
    order = np.lexsort((place[:, 0], group))
    table = table.iloc[order].reset_index(drop=True)
    lead = (table["wins"] - table["losses"]) / 2
    return table.assign(games_behind=lead.groupby(group[order]).transform("first") - lead)


def odds_table(season_format: SeasonFormat, odds: Odds) -> pd.DataFrame:
    """Playoffs that begin with four teams or fewer count the rounds that they lack as byes."""
    low, high = (_quantile(odds.wins, share) for share in WIN_RANGE)
    play_in_places = [place for opener in play_in_openers(season_format.rules) for place in opener.seeds]
    last_four = sum(each.size > 4 for each in rounds_of(season_format))
    return pd.DataFrame(
        {
            "team": list(season_format.teams),
            "expected_wins": odds.wins @ np.arange(odds.wins.shape[1]),
            "wins_low": low,
            "wins_high": high,
            "play_in_probability": odds.place[:, play_in_places].sum(axis=1).clip(max=1),
            "playoff_probability": odds.rounds[:, 0],
            "second_round_probability": odds.rounds[:, min(1, last_four)],
            "conference_finals_probability": odds.rounds[:, last_four],
            "finals_probability": odds.rounds[:, -2],
            "title_probability": odds.rounds[:, -1],
        }
    )


def seed_table(season_format: SeasonFormat, odds: Odds) -> pd.DataFrame:
    """A team has a row for each place in its own group."""
    group = Layout.of(season_format).group
    team, seed = np.nonzero(np.arange(odds.seed.shape[1]) < np.bincount(group)[group, None])
    return pd.DataFrame(
        {
            "team": np.array(list(season_format.teams))[team],
            "seed": seed + 1,
            "probability": odds.seed[team, seed],
            "place_probability": odds.place[team, seed],
        }
    )


def importance_table(situation: Situation, day: date, stakes: Mapping[Coming, Stakes]) -> pd.DataFrame:
    """A row for each side."""
    codes = list(situation.season_format.teams)
    rows = [
        (game.game_id, day + timedelta(game.days_ahead), codes[team], codes[opponent], *playoffs, *title)
        for game, at_stake in stakes.items()
        for team, opponent, playoffs, title in zip(
            (game.home, game.away), (game.away, game.home), *at_stake, strict=True
        )
    ]
    chances = ["playoff_if_loss", "playoff_if_win", "title_if_loss", "title_if_win"]
    return pd.DataFrame(rows, columns=["game_id", "game_date", "team", "opponent", *chances])


def _quantile(shares: Floats, share: float) -> Ints:
    below: Ints = (shares.cumsum(axis=1) < share).sum(axis=1)
    return below
