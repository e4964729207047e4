"""Every parameter, with its untuned value. A league's `[constants.power]` can replace any of those.

Throughout this package a constant says where it came from. "Tuned" is chosen by the forecasts' error on the
early seasons that docs/power-model.md names, "measured" is counted on them, and "assumed" is a judgement.
"""

from typing import NamedTuple


class Effect(NamedTuple):
    """Points of margin for one unit of something. The filter goes on learning it through each season."""

    points: float
    opening_sd_points: float


class Trait(NamedTuple):
    """What is first believed of one unit of it, in a player who plays 36 minutes."""

    points: float
    sd_points: float
    end: int
    """1 for offence, -1 for defence, 0 for both."""


class Setting(NamedTuple):
    """A constant of the filter that a fit moves, by a factor: or its odds, if it is a share of a whole."""

    value: float
    leeway: float
    """The standard deviation of that factor's log, before a fit has seen the games."""
    is_share: bool = False


# Assumed, and soon replaced by what the filter learns.
HOME_EFFECTS = {
    "home_points": Effect(3.0, 0.4),
    "home_postseason_points": Effect(0.0, 0.2),
    "home_altitude_km_points": Effect(0.0, 0.15),
}
REST_EFFECTS = {
    "back_to_back_points": Effect(-1.0, 0.15),
    "back_to_back_away_points": Effect(0.0, 0.15),
    "travel_1000_km_points": Effect(0.0, 0.05),
    "after_overtime_points": Effect(0.0, 0.1),
    "after_win_points": Effect(0.0, 0.05),
    "won_last_meeting_points": Effect(0.0, 0.1),
    "playoff_race_points": Effect(0.0, 0.4),
    "coasting_points": Effect(0.0, 0.4),
}
# For each of `Worth.qualities`.
LINEUP_EFFECTS = {
    "lineup_rating_points": Effect(0.8, 0.1),
    "lineup_stardom_points": Effect(0.2, 0.1),
    "lineup_presence_points": Effect(0.5, 0.15),
}
EFFECTS = HOME_EFFECTS | REST_EFFECTS | LINEUP_EFFECTS

# Measured, roughly: what a player from the end of the bench records in 36 minutes. `team_margin` is the
# team's margin over the whole game, for as many minutes, and `on_off` is the player's plus-minus beyond that.
REPLACEMENT = {
    "points": 12.0,
    "field_goals_attempted": 11.0,
    "free_throws_attempted": 2.5,
    "offensive_rebounds": 1.5,
    "assists": 2.5,
    "turnovers": 2.0,
    "defensive_rebounds": 4.5,
    "steals": 1.0,
    "blocks": 0.5,
    "fouls": 4.0,
    "team_margin": -1.5,
    "on_off": -1.5,
}
# Each of those above that level; then being on the court at all, and the coach's trust, in minutes a game.
# They are Hollinger's Game Score times 0.3, but steals, blocks and the last four are tuned.
TRAITS = {
    "points": Trait(0.3, 0.05, 1),
    "field_goals_attempted": Trait(-0.2, 0.05, 1),
    "free_throws_attempted": Trait(-0.1, 0.05, 1),
    "offensive_rebounds": Trait(0.2, 0.07, 1),
    "assists": Trait(0.2, 0.05, 1),
    "turnovers": Trait(-0.3, 0.15, 1),
    "defensive_rebounds": Trait(0.1, 0.05, -1),
    "steals": Trait(1.0, 0.15, -1),
    "blocks": Trait(0.6, 0.15, -1),
    "fouls": Trait(-0.1, 0.07, -1),
    "team_margin": Trait(0.1, 0.04, 0),
    "on_off": Trait(0.15, 0.02, 0),
    "presence": Trait(0.5, 0.4, 0),
    "role": Trait(0.5, 0.4, 0),
}

# Points of rating for one unit of a team's recent average. Of thirteen tried, these three were more than
# 2.5 standard errors from zero over 2008-09 to 2018-19. They start at zero.
RECENT_FORM = (
    "recent_opponent_three_point_luck_points",
    "recent_threes_attempted_points",
    "recent_assists_points",
)

# Tuned. A drift is from one day of games to the next.
MAIN_SETTINGS = {
    "win_total_share": Setting(0.75, 0.15, is_share=True),
    "form_drift_sd_points": Setting(0.3, 0.15),
    "no_box_score_drift_sd_points": Setting(0.5, 0.15),
    "reaction_share": Setting(0.02, 0.1),
    "postseason_stretch": Setting(1.05, 0.015),
}
# These matter most where there are no odds, so they are fitted without them.
FALLBACK_SETTINGS = {
    "carry_over_share": Setting(0.55, 0.1, is_share=True),
    "summer_moves_share": Setting(1.0, 0.1),
    "opening_sd_points": Setting(2.5, 0.15),
}
SETTINGS = MAIN_SETTINGS | FALLBACK_SETTINGS

# Log odds that a player plays, for one unit of each of `availability`'s features. Those that box scores and
# lists made at tip-off can teach are tuned. A status starts near the chance that the league means by it.
PLAYING_LOGITS = {
    "plays_logit": 3.0,
    "plays_role_logit": 0.5,
    "plays_fragile_logit": -5.0,
    "plays_reported_logit": 0.5,
    "plays_reported_role_logit": 0.5,
    "plays_final_list_role_logit": 0.3,
    "plays_back_to_back_logit": 0.0,
    "plays_late_season_logit": -0.5,
    "plays_left_early_logit": -4.0,
    "plays_missed_logit": -3.0,
    "plays_missed_role_logit": -0.5,
    "plays_log_missed_logit": -1.0,
    "plays_cleared_logit": 2.0,
    "plays_cleared_log_missed_logit": 0.5,
    "plays_since_summer_logit": -1.0,
    "plays_was_out_logit": -0.5,
    "plays_just_out_logit": -4.0,
    "plays_probable_logit": 2.0,
    "plays_day_to_day_logit": 0.4,
    "plays_questionable_logit": 0.0,
    "plays_doubtful_logit": -2.2,
    "plays_doubted_role_logit": 0.0,
    "plays_doubted_missed_logit": 0.0,
}
# The log of an absence's scale, for one unit of each of `returns`' features; and last the log of its shape.
# Tuned, but for a doubtful status and a reason, which those seasons lack.
LENGTHS = {
    "absence_log_days": 0.9,
    "absence_missed_log_days": 0.8,
    "absence_first_night_log_days": -0.8,
    "absence_since_summer_log_days": 0.8,
    "absence_crowd_log_days": -0.3,
    "absence_doubted_log_days": 0.0,
    "absence_rest_log_days": -1.0,
    "absence_log_shape": -0.5,
}

# No fit moves these. They are tuned, but for the two that say otherwise.
CONSTANTS = {
    # Measured: a team's opening rating in its first season, where no price gives one.
    "expansion_team_points": -5.0,
    # Of what last season's players were worth, the share that adds to a team's opening rating.
    "last_roster_share": 0.3,
    "title_odds_share": 0.3,
    "title_odds_weight": 0.04,
    "unseen_moves_sd_points": 2.2,
    "lasting_drift_sd_points": 0.13,
    "form_kept_share": 0.97,
    "postseason_form_kept_share": 0.4,
    "lineup_drift_share": 0.3,
    "line_sd_points": 1.25,
    "lineup_doubt_share": 0.3,
    "no_box_score_reaction_share": 0.015,
    "lasting_reaction_share": 0.3,
    "revision_known_share": 0.5,
    "players_share": 0.25,
    "three_point_luck_share": 0.25,
    # Measured. Threes made beyond this rate are luck.
    "three_point_rate": 0.355,
}

DEFAULTS = {
    **CONSTANTS,
    **{f"player_{name}_points": trait.points for name, trait in TRAITS.items()},
    **{name: effect.points for name, effect in EFFECTS.items()},
    **{name: setting.value for name, setting in SETTINGS.items()},
    **dict.fromkeys(RECENT_FORM, 0.0),
    **PLAYING_LOGITS,
    **LENGTHS,
    "margin_sd_points": 12.0,
    "win_sd_share": 1.0,
    "total_points": 0.0,  # Of both sides in a game. Zero is not known.
}
