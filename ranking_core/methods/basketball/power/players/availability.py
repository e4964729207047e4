"""How likely each player is to play today: from the injury reports, or else from the games missed."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ranking_core.leagues.evidence import Bools, Floats, Ints
from ranking_core.methods.basketball.power.players.form import Form
from ranking_core.methods.basketball.power.players.rosters import (
    NO_TEAM,
    OUT,
    STATUSES,
    UNLISTED,
    Rosters,
    of_team,
    team_totals,
)
from ranking_core.methods.basketball.power.timeline import NEVER, Timeline
from ranking_core.methods.core.method import Parameters

type Features = dict[str, Floats | Bools]
"""By the name of the parameter that weighs each."""

REPORT_LIFE_DAYS = 3
"""Assumed: a listing or a game that is older says no more than the games missed since."""
ROTATION_MINUTES = 20.0
"""Assumed: a player who usually plays this long and misses a game is hurt, rather than benched."""
GONE_AFTER_GAMES = 30
"""Assumed: one who misses so many, on no report and no roster, has left."""
RESTING_DAYS = 10
"""Assumed: games missed this shortly before the postseason say nothing of who will play in it."""
LATE_SEASON_GAMES, LEFT_EARLY_SHARE, STAR_MINUTES = 7, 0.75, 30.0
"""Tuned."""


class Availability(NamedTuple):
    team: Ints
    status: Ints
    """The listing that stands: an index into `STATUSES`, or `UNLISTED`."""
    is_ruled_out: Bools
    missed: Floats
    """The team's box scores since the player's last."""
    is_ailing: Bools
    """Whether there is any sign of an absence: a listing, a game missed, or one cut short."""
    is_yet_to_play: Bools
    """This season."""
    new_absences: Floats
    """How many of the team's regulars have only just been listed, or missed one game. Many are resting."""
    may_be_resting: Bools
    """Whether an absence would have begun so late in the regular season that it should end with it."""
    belongs: Bools
    """Whether the player is part of the team at full strength, however many games missed."""
    role: Floats
    """0 at `ROTATION_MINUTES`, and 1 from `STAR_MINUTES`."""
    features: Features


class Chances(NamedTuple):
    """Of playing in a game. Zero for a player with no team."""

    today: Floats
    usual: Floats
    """Once any present absence is over, with the ordinary risk of another."""
    healthy: Floats
    """With the team at full strength."""


def read_availability(timeline: Timeline, form: Form, rosters: Rosters) -> Availability:
    team, listings, day = rosters.team, rosters.listings, timeline.days[:, None]
    last_played, minutes = form.day[form.latest], form.minutes[form.latest] / timeline.game_scale
    report_day = of_team(rosters.reports.team_day, team)
    # Whoever sat out the regular season's last game, or much of it, was probably resting.
    has_finished = timeline.games_left <= 0
    finish_day = np.append(timeline.days, -NEVER)[(~has_finished).sum(axis=0)][team]
    is_rotation = minutes >= ROTATION_MINUTES
    is_over = of_team(has_finished, team) | (day >= timeline.postseason_day)
    missed, last_box_day = _games_missed(timeline, form, team, is_rotation & is_over)

    was_listed = (listings.day >= last_played) & (listings.status != UNLISTED)
    is_explained = was_listed & (listings.day >= last_box_day - 1)
    is_current = (day - listings.day <= REPORT_LIFE_DAYS) & (
        (listings.day >= finish_day) | (day < finish_day)
    )
    is_listed = was_listed & is_current & (listings.day >= report_day)
    is_listed_today = was_listed & (listings.day == day)
    is_held = day < listings.return_day
    is_ruled_out = is_held | (is_listed_today & (listings.status >= OUT))
    is_due = listings.is_estimate & ~is_held & (day - listings.return_day <= REPORT_LIFE_DAYS)
    is_cleared = is_due | (is_explained & (listings.day < report_day))
    is_listed &= is_listed_today | ~is_due

    role = 2 * (np.minimum(minutes, STAR_MINUTES) / ROTATION_MINUTES - 1)
    has_missed, log_missed, weight = missed > 0, np.log(np.maximum(missed, 1)), 1 + role / 2
    is_fresh = (day - last_played <= REPORT_LIFE_DAYS) & (last_played != finish_day) & ~has_missed
    shortfall = (LEFT_EARLY_SHARE - form.played_minutes / form.minutes[form.previous]).clip(0)[form.latest]
    has_report = report_day == day
    is_final = has_report & rosters.reports.is_final[:, None]
    is_doubted = is_listed & (listings.status < OUT) & (is_listed_today | (listings.day >= last_box_day))
    unlisted: Features = {
        "plays_logit": np.ones(role.shape),
        "plays_role_logit": role,
        "plays_fragile_logit": form.fragility[form.latest] * ~has_missed,
        "plays_reported_logit": has_report,
        "plays_reported_role_logit": has_report * role,
        "plays_final_list_role_logit": is_final * (role + 1),
        "plays_back_to_back_logit": of_team(timeline.played_yesterday, team) * weight * ~has_missed,
        "plays_late_season_logit": of_team(timeline.lateness(LATE_SEASON_GAMES), team) * (role + 1),
        "plays_left_early_logit": shortfall * weight * is_fresh,
        "plays_missed_logit": has_missed,
        "plays_missed_role_logit": has_missed * role * ~is_cleared,
        "plays_log_missed_logit": log_missed,
        "plays_cleared_logit": is_cleared & has_missed,
        "plays_cleared_log_missed_logit": is_cleared * log_missed,
        "plays_since_summer_logit": has_missed & (last_played == NEVER) & ~is_cleared,
        "plays_was_out_logit": is_listed & has_missed,
        "plays_just_out_logit": is_listed & ~has_missed,
    }
    doubted: Features = {
        **{f"plays_{name}_logit": listings.status == index for index, name in enumerate(STATUSES[:OUT])},
        "plays_doubted_role_logit": role,
        "plays_doubted_missed_logit": has_missed,
    }
    is_known = rosters.is_signed | is_explained | is_listed | is_held
    # Last season's players have left, unless they turn up in a box score, on a report or on a roster.
    is_present = (last_played > NEVER) | ~has_missed | is_known
    is_present &= is_known | (missed < GONE_AFTER_GAMES * timeline.season_scale)
    is_new = is_present & is_rotation & (team != NO_TEAM) & (missed <= 1) & (is_listed | has_missed)
    return Availability(
        team=np.where(is_present, team, NO_TEAM),
        status=np.select([is_held, is_listed], [OUT, listings.status], UNLISTED),
        is_ruled_out=is_ruled_out,
        missed=missed,
        is_ailing=is_held | is_listed | has_missed | (is_fresh & (shortfall > 0)),
        is_yet_to_play=last_played == NEVER,
        new_absences=of_team(team_totals(is_new, team, timeline.teams), team),
        may_be_resting=(last_played > timeline.closing_day - RESTING_DAYS) & (day <= timeline.closing_day),
        belongs=is_held | is_listed | is_rotation,
        role=role,
        features={name: feature * ~is_doubted for name, feature in unlisted.items()}
        | {name: feature * is_doubted for name, feature in doubted.items()},
    )


def read_chances(
    timeline: Timeline, form: Form, availability: Availability, parameters: Parameters
) -> Chances:
    role = availability.role
    plain = parameters["plays_logit"] + parameters["plays_role_logit"] * role
    usual = expit(plain + parameters["plays_fragile_logit"] * form.fragility[form.latest])
    reported = parameters["plays_reported_logit"] + parameters["plays_reported_role_logit"] * role
    today = expit(weighed(availability.features, parameters)) * ~availability.is_ruled_out
    is_summer = timeline.is_summer[:, None] & availability.belongs
    # A reserve who does not play is not missed.
    is_benched = ~availability.belongs & (availability.missed > 0)
    benched = expit(
        plain
        + parameters["plays_missed_logit"]
        + parameters["plays_missed_role_logit"] * role
        + parameters["plays_log_missed_logit"] * np.log(availability.missed.clip(1))
    )
    chances = (
        np.where(is_summer, usual, today),
        np.where(is_benched, benched, usual),
        np.where(is_benched, benched, expit(plain + reported)),
    )
    return Chances._make(chance * (availability.team != NO_TEAM) for chance in chances)


def weighed(features: Features, parameters: Parameters) -> Floats:
    return np.asarray(sum(parameters[name] * feature for name, feature in features.items()))


def _games_missed(timeline: Timeline, form: Form, team: Ints, may_have_rested: Bools) -> tuple[Floats, Ints]:
    """How many box scores the team has since the player's last, and the day of its latest."""
    has_box_score = np.zeros((timeline.calendar_days, timeline.teams), bool)
    has_box_score[form.day[form.appearances], form.team[form.appearances]] = True
    boxes, since = has_box_score.cumsum(axis=0, dtype=float), form.day[form.latest].clip(0)
    day = timeline.days[:, None]
    until = day.clip(max=timeline.postseason_day)
    resting_since = since.clip((until - RESTING_DAYS).clip(0), until)
    rested = may_have_rested * (boxes[until, team] - boxes[resting_since, team])
    missed, last_team = boxes[day, team] - boxes[since, team] - rested, form.team[form.latest]
    # One who has moved did not miss the new team's earlier games.
    missed = np.where(
        last_team == NO_TEAM, missed, np.minimum(missed, boxes[day, last_team] - boxes[since, last_team])
    )
    return missed, of_team(timeline.last_day_of(has_box_score), team)
