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

UNPROVEN_SD_POINTS = 1.5
"""Assumed: how far a player with no minutes may be from what the box score will come to say."""


def player_table(outlook: Outlook, rows: Ints, coming_chances: Floats) -> pd.DataFrame:
    season, available = outlook.season, outlook.season.availability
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

    status, is_summer = available.status[index].clip(max=OUT), timeline.is_summer[rows[day]]
    is_absent = (status == UNLISTED) & available.belongs[index] & (available.missed[index] > 0) & ~is_summer
    is_absent &= chances.today[index] < 0.5
    back_day = season.rosters.listings.return_day[index]
    is_out_for_season = back_day == SEASON_OVER
    is_due = (
        season.rosters.listings.is_estimate[index] & (back_day >= timeline.days[rows[day]]) & (status == OUT)
    )
    names = [*STATUSES[: OUT + 1], "absent"]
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
            "status": pd.Categorical.from_codes(
                np.where(is_absent, names.index("absent"), status), pd.Index(names)
            ),
            "play_probability": chances.today[index],
            "availability": coming_chances[day, player],
            "return_date": np.where(
                is_due & ~is_out_for_season,
                season.evidence.first_day + back_day * DAY,
                np.datetime64("NaT", "D"),
            ),
            "is_out_for_season": is_out_for_season,
        }
    )
