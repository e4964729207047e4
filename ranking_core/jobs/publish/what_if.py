"""Season odds under suppositions, beside the baseline's. Nothing is stored."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.raters import ratings_on
from ranking_core.jobs.publish.simulate import strengths_of
from ranking_core.jobs.publish.suppositions import read_date, suppose
from ranking_core.leagues import League
from ranking_core.simulation.comparison import Comparison, compare
from ranking_core.simulation.simulation import World
from ranking_core.simulation.situation import (
    Coming,
    IncompleteScheduleError,
    Situation,
    format_to_simulate,
    situation_on,
)
from ranking_core.simulation.tables import odds_table
from ranking_core.store.results.season_odds import read_games

MOST_SUPPOSITIONS = 30
STAGES = {
    "playoff_probability": "playoffs",
    "second_round_probability": "round 2",
    "conference_finals_probability": "last four",
    "finals_probability": "final",
}
COMPARED = ("expected_wins", *STAGES, "title_probability")


class Question(NamedTuple):
    without: Sequence[str] = ()
    """Each is PLAYER, or PLAYER:UNTIL."""
    joining: Sequence[str] = ()
    """PLAYER:TEAM."""
    wins: Sequence[str] = ()
    """TEAM:DATE."""


class Answer(NamedTuple):
    as_of: date
    sentences: list[str]
    """What was supposed, as it was understood."""
    seasons: int
    is_postseason: bool
    rows: list[dict[str, Any]]
    """A row per team, the most changed first."""

    @property
    def stages(self) -> dict[str, str]:
        """To show, with their headings: the first that is still open, if any is, and the title."""
        still_open = (name for name in STAGES if any(0 < row[f"baseline_{name}"] < 1 for row in self.rows))
        return {name: STAGES[name] for name in islice(still_open, 1)} | {"title_probability": "title"}

    @property
    def contenders(self) -> list[dict[str, Any]]:
        """The rows to show: in the postseason, only those of teams that are still in."""
        names = [prefix + name for prefix in ("", "baseline_") for name in self.stages]
        return [row for row in self.rows if not self.is_postseason or any(row[name] for name in names)]

    @property
    def worst_error(self) -> float:
        return float(max(row[f"{name}_change_error"] for row in self.rows for name in ("playoff", "title")))


class Worlds(NamedTuple):
    baseline: World
    supposed: World
    sentences: list[str]


def what_if(context: Context, league: League, question: Question, seasons: int | None = None) -> Answer:
    worlds = worlds_of(context, league, question)
    comparison = compare(worlds.baseline, worlds.supposed, seasons)
    table = _table(worlds.baseline.situation, comparison).assign(
        league=league.name, as_of=context.clock.as_of
    )
    rows: list[Any] = table.to_dict("records")
    return Answer(
        context.clock.as_of,
        worlds.sentences,
        comparison.seasons,
        worlds.baseline.situation.is_regular_over,
        rows,
    )


def worlds_of(context: Context, league: League, question: Question) -> Worlds:
    if sum(map(len, question)) > MOST_SUPPOSITIONS:
        raise InputError(f"Suppose at most {MOST_SUPPOSITIONS} things at once.")
    database, day, season = context.database, context.clock.as_of, league.season_of(context.clock.as_of)
    season_format = format_to_simulate(league, season)
    try:
        situation = situation_on(day, season_format, read_games(database, league, season))
    except IncompleteScheduleError as error:
        raise InputError(
            f"The season cannot be played out as of {day}: {error}. Choose another date."
        ) from None
    if situation.title_won_on:
        raise InputError(f"That season ended on {situation.title_won_on}. Choose a date before then.")
    results = _results(league, situation, day, question.wins)

    evidence, ratings = ratings_on(context, league, "power", day)
    strengths = changed = strengths_of(season_format, evidence, ratings, day)
    sentences = list[str]()
    if question.without or question.joining:
        evidence, sentences = suppose(database, evidence, ratings, day, question.without, question.joining)
        changed = strengths_of(season_format, *ratings_on(context, league, "power", day, evidence), day)
    codes = list(season_format.teams)
    for game, home_wins in results.items():
        winner, loser = (game.home, game.away) if home_wins else (game.away, game.home)
        sentences.append(f"{codes[winner]} beats {codes[loser]} on {day + timedelta(game.days_ahead)}")
    return Worlds(World(situation, strengths), World(situation, changed, results), sentences)


def _results(league: League, situation: Situation, day: date, wins: Sequence[str]) -> dict[Coming, bool]:
    codes, results = list(situation.season_format.teams), dict[Coming, bool]()
    for text in wins:
        name, has_date, when = text.rpartition(":")
        if not has_date:
            raise InputError(f"Write a win as TEAM:DATE, not {text!r}.")
        team = codes.index(league.team_among(name.strip(), codes, league.season_of(day)))
        ahead = (read_date(when, text) - day).days
        theirs = [
            game for game in situation.coming if team in (game.home, game.away) and _is_set(situation, game)
        ]
        game = min(theirs, key=lambda game: abs(game.days_ahead - ahead), default=None)
        if game is None or game.days_ahead != ahead:
            hint = f"; the nearest is on {day + timedelta(game.days_ahead)}" if game else ""
            raise InputError(f"As of {day}, {codes[team]} has no game to come on {when.strip()}{hint}.")
        if results.setdefault(game, game.home == team) != (game.home == team):
            raise InputError(f"{codes[game.home]} and {codes[game.away]} cannot both win on {when.strip()}.")
    return results


def _is_set(situation: Situation, game: Coming) -> bool:
    """A postseason game can be supposed once the regular season is over, if it is each team's next series."""
    if game.stage == "regular":
        return True
    sides = {game.home, game.away}
    earlier = (other for other in situation.coming if other.days_ahead < game.days_ahead)
    return situation.is_regular_over and all(len(sides & {other.home, other.away}) != 1 for other in earlier)


def _table(situation: Situation, comparison: Comparison) -> pd.DataFrame:
    before, after = (odds_table(situation.season_format, odds) for odds in comparison[:2])
    table = after[["team"]].copy()
    for name in COMPARED:
        table[f"baseline_{name}"], table[name] = before[name], after[name]
        table[f"{name}_change"] = after[name] - before[name]
    table["playoff_change_error"], table["title_change_error"] = comparison.errors.astype(float)
    size = (
        table.filter(like="probability_change").abs().sum(axis=1) + table["expected_wins_change"].abs() / 100
    )
    return table.loc[size.sort_values(ascending=False, kind="stable").index]
