"""What else a file may call a column. Where it has several of the names, the earliest here counts.

Case, spaces, stops, dashes and underscores need no entry: `HomeTeam` is `home_team`.
"""

SYNONYMS = {
    "date": ("game_date", "match_date"),
    "home_team": ("home", "home_name"),
    "away_team": ("away", "away_name", "visitor", "visitor_team", "visiting_team", "road_team"),
    "home_score": ("home_points", "home_pts", "home_goals", "home_runs", "FTHG", "HG"),
    "away_score": (
        "away_points", "away_pts", "away_goals", "away_runs", "FTAG", "AG", "visitor_score", "visitor_pts",
    ),
    "neutral": ("is_neutral", "neutral_site"),
    "playoff": ("is_playoff", "playoffs", "postseason"),
    "home": ("is_home", "home_away"),
    "opponent": ("opponent_team", "opp"),
    "MIN": ("minutes",),
    "PTS": ("points",),
    "FGM": ("field_goals_made",),
    "FGA": ("field_goals_attempted",),
    "FG3M": ("threes_made", "three_point_field_goals_made"),
    "FG3A": ("threes_attempted", "three_point_field_goals_attempted"),
    "FTM": ("free_throws_made",),
    "FTA": ("free_throws_attempted",),
    "OREB": ("offensive_rebounds",),
    "DREB": ("defensive_rebounds",),
    "AST": ("assists",),
    "STL": ("steals",),
    "BLK": ("blocks",),
    "TOV": ("turnovers",),
    "PF": ("fouls",),
}  # fmt: skip
