"""The players' ratings as they are published, with who is out and until when."""

import numpy as np
import pandas as pd

from ranking_core.leagues.evidence import DAY, Floats, Ints
from ranking_core.methods.basketball.power.outlook import Outlook
from ranking_core.methods.basketball.power.players.form import PRIOR_MINUTES, STARTER_MINUTES
from ranking_core.methods.basketball.power.players.rosters import (
    NO_TEAM,
    OUT,
    SEASON_OVER,
    STATUSES,
    UNLISTED,
)
from ranking_core.methods.basketball.power.season import Season
from ranking_core.methods.basketball.power.timeline import NEVER

UNPROVEN_SD_POINTS = 1.5
"""Assumed: how far a player with no minutes may be from what the box score will come to say."""


def player_table(outlook: Outlook, rows: Ints, coming_chances: Floats) -> pd.DataFrame:
    season = outlook.season
    timeline, squads, chances = season.timeline, season.squads.at(rows), season.chances
    day, player = np.nonzero(squads.team != NO_TEAM)
    index = rows[day], player
    possessions = season.pace.league[rows, None] * STARTER_MINUTES / timeline.game_rules.minutes
    shares = squads.shares(chances.healthy[rows])

    def per_100_possessions(points: Floats) -> Floats:
        average = np.vecdot(shares, points) / shares.sum(axis=1).clip(1)
        return np.asarray(((points - average[:, None]) * 100 / possessions)[day, player])

    rating, lean = (per_100_possessions(estimate.points[rows]) for estimate in season.worth)
    _, career_minutes, *_ = season.form.tallies.career.T
    unproven = PRIOR_MINUTES / (PRIOR_MINUTES + career_minutes[season.form.latest[index]])
    variance = season.worth.net.variances.own[index] + unproven * UNPROVEN_SD_POINTS**2

    return pd.DataFrame(
        {
            "day": day,
            "player": season.form.ids[player],
            "team": squads.team[day, player],
            "rating": rating,
            "offence": (rating + lean) / 2,
            "defence": (rating - lean) / 2,
            "rating_sd": np.sqrt(variance) * 100 / possessions[day, 0],
            "minutes": squads.minutes[day, player],
            "value_points": squads.losses(chances.today[rows], outlook.points[rows])[day, player],
            "play_probability": chances.today[index],
            "availability": coming_chances[day, player],
            **_absences(season, *index),
        }
    )


def _absences(season: Season, row: Ints, player: Ints) -> dict[str, object]:
    """Nobody is out once the season is over. A regular who is missing with no report is `absent`."""
    available, listings, index = season.availability, season.rosters.listings, (row, player)
    is_on, names = ~season.timeline.is_summer[row], pd.Index([*STATUSES[: OUT + 1], "absent"])
    status = np.where(is_on, available.status[index].clip(max=OUT), UNLISTED)
    is_absent = is_on & (status == UNLISTED) & available.belongs[index] & (available.missed[index] > 0)
    is_absent &= season.chances.today[index] < 0.5
    return_day = np.where((status == OUT) & listings.is_estimate[index], listings.return_day[index], NEVER)
    is_due = (season.timeline.days[row] <= return_day) & (return_day < SEASON_OVER)
    return {
        "status": pd.Categorical.from_codes(np.where(is_absent, len(names) - 1, status), names),
        "return_date": np.where(
            is_due, season.evidence.first_day + return_day * DAY, np.datetime64("NaT", "D")
        ),
        "is_out_for_season": return_day == SEASON_OVER,
    }
