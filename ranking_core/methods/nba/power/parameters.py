"""The model's parameters, with their untuned values."""

from ranking_core.methods.nba.power.lineups import CUES, SITUATIONS

# name: (points for one unit, how far that may be off as a season opens)
EFFECTS = {
    "home": (3.0, 0.4),
    "home_postseason": (1.0, 0.3),
    "home_altitude": (0.5, 0.2),
    "back_to_back": (-1.0, 0.2),
    "back_to_back_away": (0.0, 0.2),
    "two_days_off": (0.0, 0.1),
    "recent_games": (0.0, 0.1),
    "travel": (0.0, 0.1),
    "points": (0.3, 0.03),
    "field_goals_attempted": (-0.2, 0.03),
    "threes_made": (0.0, 0.05),
    "free_throws_attempted": (-0.1, 0.03),
    "offensive_rebounds": (0.1, 0.05),
    "defensive_rebounds": (0.1, 0.03),
    "assists": (0.2, 0.03),
    "steals": (0.3, 0.1),
    "blocks": (0.2, 0.1),
    "turnovers": (-0.2, 0.1),
    "fouls": (0.0, 0.05),
    "plus_minus": (0.1, 0.02),
    "on_off": (0.0, 0.02),
    "presence": (0.0, 0.2),
    "role": (0.5, 0.2),
    "stardom": (0.0, 0.1),
}
DEFAULTS = {
    **{f"{name}_points": points for name, (points, _) in EFFECTS.items()},
    **{
        f"plays_{s}_{c}": v
        for s in SITUATIONS
        for c, v in zip(CUES, (2.5, 1.0, -2.5, -1.0, -0.5) if s != "cleared" else (2.5, 1.0, -1.0, 0.0, 0.0))
    },
    "drift_sd_points": 0.25,
    "line_sd_points": 1.5,
    "margin_sd_points": 12.0,
    "opening_sd_points": 3.0,
    "carry_over": 0.6,
    "total_points": 200.0,
}
