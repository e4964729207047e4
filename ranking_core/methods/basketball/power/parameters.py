"""Every parameter, with its untuned value. A league's `[constants.power]` can replace any of those."""

from typing import NamedTuple


class Effect(NamedTuple):
    """Points of margin for one unit of something. The filter goes on learning it through each season."""

    points: float
    opening_sd_points: float


class Setting(NamedTuple):
    """A constant of the filter, and the range in which a fit may look for it."""

    value: float
    lowest: float
    highest: float


HOME_EFFECTS = {
    "home": Effect(3.0, 0.4),
    "home_postseason": Effect(0.0, 0.2),
    "home_altitude_km": Effect(0.0, 0.15),
}
REST_EFFECTS = {
    "back_to_back": Effect(-1.0, 0.15),
    "back_to_back_away": Effect(0.0, 0.15),
    "travel_1000_km": Effect(0.0, 0.05),
    "after_overtime": Effect(0.0, 0.1),
    "after_win": Effect(0.0, 0.05),
    "won_last_meeting": Effect(0.0, 0.1),
    "playoff_race": Effect(0.0, 0.4),
    "coasting": Effect(0.0, 0.4),
}
# For a player who plays 36 minutes: each statistic above replacement level, then three of `players.Form`.
# The statistics start from Hollinger's Game Score, times 0.3 so that a star is worth about five points.
PLAYER_EFFECTS = {
    "points": Effect(0.3, 0.02),
    "field_goals_attempted": Effect(-0.2, 0.02),
    "free_throws_attempted": Effect(-0.1, 0.02),
    "defensive_rebounds": Effect(0.1, 0.02),
    "assists": Effect(0.2, 0.02),
    "steals": Effect(0.3, 0.07),
    "blocks": Effect(0.2, 0.07),
    "turnovers": Effect(-0.3, 0.07),
    "fouls": Effect(-0.1, 0.03),
    "plus_minus": Effect(0.1, 0.015),
    "presence": Effect(1.0, 0.15),
    "role": Effect(0.0, 0.15),
    "stardom": Effect(0.0, 0.07),
}
EFFECTS = {
    **{f"{name}_points": effect for name, effect in (HOME_EFFECTS | REST_EFFECTS).items()},
    **{f"player_{name}_points": effect for name, effect in PLAYER_EFFECTS.items()},
}

# Points of rating for one unit of a team's recent average. A statistic is its lead over its opponents.
RECENT_FORM = {
    name: f"recent_{name}_points"
    for name in (
        "three_point_luck",
        "opponent_three_point_luck",
        "free_throw_luck",
        "wins",
        "streak",
        "heavy_minutes",
        "points",
        "threes_attempted",
        "assists",
        "offensive_rebounds",
        "steals",
        "blocks",
        "turnovers",
    )
}

MAIN_SETTINGS = {
    "win_total_share": Setting(0.7, 0.3, 0.95),
    # From one day of games to the next.
    "lasting_drift_sd_points": Setting(0.1, 0.05, 0.5),
    "form_drift_sd_points": Setting(0.3, 0.1, 1.0),
    "form_kept_share": Setting(0.95, 0.85, 0.99),
    "no_box_score_drift_sd_points": Setting(0.5, 0.1, 1.5),
    "lineup_drift_share": Setting(0.2, 0.05, 0.8),
    "postseason_form_kept_share": Setting(0.5, 0.0, 1.0),
    "postseason_stretch": Setting(1.0, 0.8, 1.4),
    # What a game says.
    "line_sd_points": Setting(1.0, 0.5, 3.0),
    "lineup_doubt_share": Setting(0.2, 0.1, 0.6),
    "reaction_share": Setting(0.02, 0.0, 0.06),
    "no_box_score_reaction_share": Setting(0.01, 0.0, 0.06),
}
# These matter most where there are no lines and no win totals, so they are fitted without them.
FALLBACK_SETTINGS = {
    # As a season opens.
    "carry_over_share": Setting(0.6, 0.2, 1.0),
    "summer_moves_share": Setting(0.5, 0.0, 1.5),
    "title_odds_share": Setting(0.4, 0.1, 0.8),
    "opening_sd_points": Setting(3.0, 1.0, 5.0),
    "unseen_moves_sd_points": Setting(2.0, 0.5, 5.0),
    # As it goes on.
    "unpriced_drift_sd_points": Setting(0.5, 0.1, 1.5),
    "three_point_luck_share": Setting(0.5, 0.0, 1.0),
    "title_odds_weight": Setting(0.02, 0.005, 0.1),
}
SETTINGS = MAIN_SETTINGS | FALLBACK_SETTINGS

# Log odds that a player plays, for one unit of each of `availability`'s features. Untuned: a regular plays
# 19 games in 20; after one missed it is even odds, and less the longer the absence, until a report ends it.
PLAYING_LOGITS = {
    "plays_logit": 3.0,
    "plays_role_logit": 1.0,
    "plays_reported_logit": 0.0,
    "plays_reported_role_logit": 0.0,
    "plays_fragile_logit": 0.0,
    "plays_back_to_back_logit": 0.0,
    "plays_late_season_logit": 0.0,
    "plays_left_early_logit": 0.0,
    "plays_missed_logit": -3.0,
    "plays_missed_role_logit": 0.0,
    "plays_log_missed_logit": -1.0,
    "plays_cleared_logit": 3.0,
    "plays_cleared_log_missed_logit": 1.0,
}
# What being on the injury report multiplies that chance by. A player who is out does not play.
STATUS_SHARES = {"plays_doubtful_share": 0.1, "plays_questionable_share": 0.5, "plays_day_to_day_share": 0.6}

# No fit moves these.
CONSTANTS = {
    # A team's opening rating in its first season, where no price gives one.
    "expansion_team_points": -5.0,
    # Of what last season's players were worth, the share that adds to a team's opening rating. It makes up
    # for a short season, whose results tell less of a team than its players' careers do.
    "last_roster_share": 0.0,
    # Shots made beyond these rates are luck.
    "three_point_rate": 0.355,
    "free_throw_rate": 0.77,
}

DEFAULTS = {
    **CONSTANTS,
    **{name: effect.points for name, effect in EFFECTS.items()},
    **{name: setting.value for name, setting in SETTINGS.items()},
    **dict.fromkeys(RECENT_FORM.values(), 0.0),
    **PLAYING_LOGITS,
    **STATUS_SHARES,
    "margin_sd_points": 12.0,
    "win_sd_share": 1.0,
    "total_points": 0.0,  # Of both sides in a game. Zero is not known.
}
