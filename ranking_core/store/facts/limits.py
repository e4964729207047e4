"""The checks on a row that need its league or the date. The others are constraints of its table."""

from collections.abc import Iterator

import pandas as pd

from ranking_core.leagues import League
from ranking_core.leagues.records import BoxScore, Future, Game, Line, Match, Quote, Record
from ranking_core.store.claims.origin import Origin

FEWEST_SHOTS_A_MINUTE = 40 / 48
FEWEST_DEFENSIVE_REBOUNDS_A_MINUTE = 8 / 48

Failures = Iterator[tuple[str, "pd.Series[bool]"]]


def failed_checks(league: League | None, kind: type[Record], frame: pd.DataFrame, origin: Origin) -> Failures:
    """Each check, as a sentence that says what should hold, with the rows that fail it."""
    if kind is Game:
        is_late = pd.to_datetime(frame["game_date"]).dt.date > origin.last_result_day
        yield "a result is not in the future", is_late & (frame["status"] == "final")
    elif kind is Match:  # Some sources give a match its planned last day.
        yield (
            "a result is not in the future",
            pd.to_datetime(frame["game_date"]).dt.date > origin.last_result_day,
        )
    if league:
        yield from _beyond_limits(league, kind, frame)


def _beyond_limits(league: League, kind: type[Record], frame: pd.DataFrame) -> Failures:
    games = league.games

    def outside(column: str, lowest: float, highest: float = float("inf")) -> pd.Series[bool]:
        values = frame[column].astype(float)
        return (values < lowest) | (values > highest)

    if league.teams and (columns := [name for name in ("team", "home_team", "away_team") if name in frame]):
        yield (
            f"each team is one of {league.name}",
            ~frame[columns].isin(list(league.teams)).all(axis="columns"),
        )
    if kind is Game:
        if not league.allows_draws:
            yield (
                "a game has a winner",
                frame["home_score"].astype(float) == frame["away_score"].astype(float),
            )
        is_odd = outside("home_score", *games.scores) | outside("away_score", *games.scores)
        yield "scores are between {} and {}".format(*games.scores), is_odd
        if league.teams:
            yield f"both teams played in {league.name} that season", _has_a_stranger(league, frame)
    elif kind is BoxScore:
        too_few_shots = outside("field_goals_attempted", round(games.minutes * FEWEST_SHOTS_A_MINUTE))
        too_few_rebounds = outside(
            "defensive_rebounds", int(games.minutes * FEWEST_DEFENSIVE_REBOUNDS_A_MINUTE)
        )
        yield "team totals are plausible", too_few_shots | too_few_rebounds
    elif kind in (Line, Quote):
        most = games.largest_spread
        yield f"the spread is at most {most} points", outside("home_spread", -most, most)
        yield "the total is between {} and {}".format(*games.totals), outside("total", *games.totals)
    elif kind is Future:
        most = league.most_games_per_team or 9999
        yield f"the win total is between 0 and {most}", outside("win_total", 0, most)


def _has_a_stranger(league: League, games: pd.DataFrame) -> pd.Series[bool]:
    is_known = pd.Series(False, games.index)
    for season in games["season"].dropna().unique().tolist():
        has_both = games[["home_team", "away_team"]].isin(list(league.teams_in(season))).all(axis="columns")
        is_known |= has_both & games["season"].isin([season])
    return ~is_known
