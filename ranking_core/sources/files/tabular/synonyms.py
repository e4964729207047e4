"""What else a file may call a column. Where it has several of the names, the earliest here counts.

Case, spaces and punctuation need no entry: `HomeTeam` is `home_team`.
"""

import re
from functools import cache

from ranking_core.sources.files.tabular import cells

HOME, AWAY = ("home",), ("away", "visitor", "visiting", "road")
TEAM = (
    "team",
    "",
    "name",
    "team_name",
    "display_name",
    "team_abbreviation",
    "abbreviation",
    "abbr",
    "team_abbr",
)
SCORE = ("score", "points", "pts", "goals", "runs")
SPREAD = ("spread", "line", "handicap", "point_spread")
MONEYLINE = ("moneyline", "ml", "odds", "price", "decimal_odds")
PROBABILITY = ("win_probability", "win_prob", "probability", "prob")
BARE_SCORES = (*SCORE, "g", "r")
"""Twice in a header, each is the score of the team on its left."""


def _of(sides: tuple[str, ...], words: tuple[str, ...]) -> tuple[str, ...]:
    """As in `home_pts`, `pts_home` and `home_team_pts`."""
    forms = ("{side}_{word}", "{word}_{side}", "{side}_team_{word}")
    return tuple(form.format(side=side, word=word) for word in words for side in sides for form in forms)


def _opening(*names: str) -> tuple[str, ...]:
    """As in `opening_total` and `total_open`."""
    forms = ("open_{}", "opening_{}", "{}_open", "{}_opening")
    return tuple(form.format(name) for name in names for form in forms)


_DATE = (
    "date", "game_date", "match_date", "game_date_est", "date_game", "game_date_time_est", "game_date_time",
    "date_time", "commence_time", "date_utc",
)  # fmt: skip
SYNONYMS = {
    "league": ("lg_id",),
    "date": _DATE,
    "GAME_DATE": _DATE,
    "home_team": (*_of(HOME, TEAM), "Home/Neutral", "home_team_id", "team_id_home", "team1"),
    "away_team": (*_of(AWAY, TEAM), "Visitor/Neutral", *_of(AWAY, ("team_id",)), "team2"),
    "home_score": (*_of(HOME, SCORE), "FTHG", "HG", "score1"),
    "away_score": (*_of(AWAY, SCORE), "FTAG", "AG", "score2"),
    "season_type": ("game_type",),
    "playoff": ("is_playoff", "playoffs", "is_playoffs", "playoff_game", "postseason"),
    "status": ("game_status_text", "game_status", "status_type_name", "injury_status", "current_status"),
    "neutral": ("is_neutral", "neutral_site", "neutral_venue", "neutral_court"),
    "arena": ("arena_name", "venue_full_name", "venue_name", "venue", "stadium"),
    "notes": ("note", "remarks"),
    "home_spread": _of(HOME, SPREAD),
    "away_spread": _of(AWAY, SPREAD),
    "spread": ("point_spread", "closing_spread", "spread_favorite"),
    "favourite": ("favorite", "whos_favored", "favored", "favoured", "fav", "team_favorite_id"),
    "total": ("over_under", "ou", "total_line", "closing_total", "over_under_line"),
    "home_moneyline": _of(HOME, MONEYLINE),
    "away_moneyline": _of(AWAY, MONEYLINE),
    "open_home_spread": _opening(*_of(HOME, SPREAD)),
    "open_away_spread": _opening(*_of(AWAY, SPREAD)),
    "open_total": _opening("total", "over_under", "ou", "total_line"),
    "open_home_moneyline": _opening(*_of(HOME, MONEYLINE)),
    "open_away_moneyline": _opening(*_of(AWAY, MONEYLINE)),
    "bookmaker": ("sportsbook", "book"),
    "opened_at": ("opened_at_utc",),
    "quoted_at": ("quoted_at_utc",),
    "moneyline": ("ml",),
    "opponent_moneyline": ("opp_moneyline", "opp_ml"),
    "home_win_probability": _of(HOME, PROBABILITY),
    "win_probability": ("win_prob", "forecast"),
    "team": ("team_display_name", "team_abbreviation", "team_name", "tm", "team1", "team_id"),
    "opponent": (
        "opponent_team", "opp", "opponent_team_display_name", "opponent_team_name", "team2", "opp_id",
        "opponent_team_id",
    ),
    "home": (
        "is_home", "home_away", "team_home_away", "home/visitor", "H/A", "game_location", "is_home1",
        "location", "venue",
    ),
    "opponent_score": (
        "opponent_team_score", "opponent_points", "opponent_pts", "opp_score", "opp_pts", "score2",
    ),
    "player": ("player_name",),
    "reason": ("injury", "injury_type", "injury_reason", "cause"),
    "return_date": (
        "expected_return", "expected_return_date", "estimated_return", "estimated_return_date", "est_return",
        "est_return_date", "return", "returns", "until", "out_until", "back_on",
    ),
    "is_out_for_season": ("out_for_season",),
    "reported_at": ("report_time", "reported"),
    "PLAYER_NAME": ("player",),
    "title_odds": ("championship_odds",),
    "MIN": ("minutes", "MP"),
    "PTS": ("points", "team_score", "score", "score1"),
    "FGM": ("field_goals_made", "FG"),
    "FGA": ("field_goals_attempted",),
    "FG3M": ("threes_made", "three_point_field_goals_made", "three_pointers_made", "3PM", "3P"),
    "FG3A": ("threes_attempted", "three_point_field_goals_attempted", "three_pointers_attempted", "3PA"),
    "FTM": ("free_throws_made", "FT"),
    "FTA": ("free_throws_attempted",),
    "OREB": ("offensive_rebounds", "rebounds_offensive", "ORB"),
    "DREB": ("defensive_rebounds", "rebounds_defensive", "DRB"),
    "AST": ("assists",),
    "STL": ("steals",),
    "BLK": ("blocks",),
    "TOV": ("total_turnovers", "turnovers", "TO"),
    "PF": ("fouls", "personal_fouls", "fouls_personal"),
    "PLUS_MINUS": ("+/-",),
}  # fmt: skip


def heading_key(heading: str) -> str:
    return re.sub(r"[\s_./()'*:?-]", "", cells.tidy(heading)).casefold()


@cache
def keys_of(column: str) -> tuple[str, ...]:
    """Its own name's key, then those of its synonyms."""
    return tuple(dict.fromkeys(map(heading_key, (column, *SYNONYMS.get(column, ())))))
