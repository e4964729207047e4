"""The checks across rows: where each applies, and what can mend what it finds."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ranking_core.leagues import League
from ranking_core.leagues.records import Topic

ASKED_AGAIN = "It is asked for again, with growing pauses; `rankings scrape --refetch` asks now."
OVERRIDE = "`rankings import --override` puts a row right, and `--undo` takes a file back."
REMOVE = "To drop a game, import it with the status removed and `--override`; `--undo` takes a file back."
SETTLE = "To settle it, import the game as it was, with `--override`."
SUPPLY = "`rankings import` can supply what no source has."


class Check(NamedTuple):
    kind: str
    applies_to: Callable[[League], bool]
    topics: tuple[Topic, ...]
    remedy: str
    reads: Literal["days", "seasons", "calendar"] = "days"
    """What a change makes it read again: those days, their whole seasons, or also the last two regardless."""
    is_about_results: bool = False
    """Then it is an error in any season. Others are errors in this season and the last."""
    is_gap: bool = False
    """A gap is an error only in this season, and where the nights are to fill it."""


def _is_basketball(league: League) -> bool:
    return league.sport == "basketball"


def _has_two_scores(league: League) -> bool:
    return league.sport != "cricket"


def _plays_once_a_day(league: League) -> bool:
    return _is_basketball(league) and not league.games.doubleheaders


def _repeats_no_result(league: League) -> bool:
    """Where scores are low, one result can come on two days running."""
    return _plays_once_a_day(league) or league.sport == "cricket"


SCORES: tuple[Topic, ...] = ("scores",)
BOX_SCORES: tuple[Topic, ...] = ("box_scores",)
RESULTS: tuple[Topic, ...] = ("scores", "matches")

CHECKS = (
    Check("score_against_box_score", _is_basketball, (*SCORES, *BOX_SCORES), OVERRIDE, is_about_results=True),
    Check("players_against_team", _is_basketball, BOX_SCORES, OVERRIDE, is_about_results=True),
    Check("minutes_against_length", _is_basketball, BOX_SCORES, OVERRIDE),
    Check("minutes_unknown", _is_basketball, BOX_SCORES, OVERRIDE),
    Check("team_twice_in_a_day", _plays_once_a_day, SCORES, REMOVE, is_about_results=True),
    Check("same_game_twice", _repeats_no_result, SCORES, REMOVE, is_about_results=True),
    Check("result_withdrawn", _is_basketball, SCORES, f"{SUPPLY} {REMOVE}", "calendar"),
    Check("game_not_played", _is_basketball, SCORES, SETTLE, "calendar"),
    Check("home_team_in_doubt", _is_basketball, SCORES, SETTLE, "seasons"),
    Check("too_many_games", _has_two_scores, SCORES, REMOVE, "seasons", is_about_results=True),
    Check("home_win_rate", _has_two_scores, SCORES, OVERRIDE, "seasons", is_about_results=True),
    Check(
        "sides_against_lines", _has_two_scores, (*SCORES, "lines"), OVERRIDE, "seasons", is_about_results=True
    ),
    Check("spreads", _is_basketball, (), OVERRIDE, "seasons", is_about_results=True),
    Check("unusual_arena", _is_basketball, (), "If it is abroad, import it as neutral.", "seasons"),
    Check("result_in_the_future", lambda _league: True, RESULTS, REMOVE, "calendar", is_about_results=True),
    Check(
        "missing_box_scores",
        lambda league: "box_scores" in league.topics,
        BOX_SCORES,
        SUPPLY,
        "calendar",
        is_gap=True,
    ),
    Check(
        "missing_lines", lambda league: "lines" in league.topics, ("lines",), SUPPLY, "calendar", is_gap=True
    ),
)
"""Each is a query of its name. Those below are in `completeness`."""
RESULT_OVERDUE = Check("result_overdue", _has_two_scores, SCORES, SUPPLY)
SEASON_SHORT = Check("season_short", lambda _league: True, RESULTS, SUPPLY, is_about_results=True)
RESULTS_ARE_OLD = Check(
    "results_are_old",
    lambda _league: True,
    (),
    "`rankings run` scrapes what is new, and `rankings import` loads it from files.",
    is_about_results=True,
)
