"""What one season hands on to the next."""

import numpy as np

from ranking_core.methods.basketball.power.filters.margins import Strengths
from ranking_core.methods.basketball.power.players.form import is_remembered
from ranking_core.methods.basketball.power.players.worth import remembered
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.core.method import State

STAYING_CHANCE = 0.3
"""Assumed: a player less likely than this to play for a healthy team does not open the next season on it."""


def team_state(season: Season, strengths: Strengths, row: int) -> State:
    return {
        "teams": np.array(season.evidence.teams),
        "ratings": strengths.full_strength[row],
        "courts": strengths.hidden.court[row],
    }


def player_state(season: Season, row: int) -> State:
    """With what else `read_season` wants, none of which depends on the filters."""
    form, kept = season.form, is_remembered(season.form, row)
    stays = season.chances.healthy[row] > STAYING_CHANCE
    teams = np.array(season.evidence.teams)
    return {
        "teams": teams,
        "pace": season.pace.team[row],
        "player_ids": form.ids[kept],
        "player_teams": np.where(stays, teams[season.availability.team[row]], "")[kept],
        "player_recent": form.tallies.recent[form.latest[row, kept]],
        "player_career": form.tallies.career[form.latest[row, kept]],
        **remembered(season.worth, row, kept),
    }
