"""Fits the parameters to earlier seasons. Each is held near its start, so thin data moves it little."""

from collections.abc import Sequence

import numpy as np

from ranking_core.leagues.evidence import Evidence
from ranking_core.methods.basketball.power.carry import player_state
from ranking_core.methods.basketball.power.fitting import absences, teams
from ranking_core.methods.basketball.power.parameters import FALLBACK_SETTINGS, MAIN_SETTINGS
from ranking_core.methods.basketball.power.season import Season, read_season
from ranking_core.methods.core.method import Parameters


def fit(evidence: Sequence[Evidence], parameters: Parameters) -> Parameters:
    if not any(len(season.played) for season in evidence):
        return parameters
    fitted = dict(parameters)
    fitted |= absences.fit_playing(_read(evidence, fitted), fitted)
    seasons = _read(evidence, fitted)
    fitted |= absences.fit_lengths(seasons, fitted)
    fitted |= teams.fit_effects(seasons, fitted)
    fitted |= teams.fit_settings(MAIN_SETTINGS, seasons, fitted)
    fitted |= teams.fit_settings(FALLBACK_SETTINGS, [*map(teams.without_odds, seasons)], fitted)
    fitted |= teams.fit_recent_form(seasons, fitted)
    fitted |= teams.fit_noise(seasons, fitted)
    return {name: float(value) for name, value in fitted.items()}


def _read(evidence: Sequence[Evidence], parameters: Parameters) -> list[Season]:
    seasons: list[Season] = []
    for one in evidence:
        state = player_state(seasons[-1], -1) if seasons else {}
        seasons.append(read_season(one, np.array([one.next_first_day]), parameters, state))
    return seasons
