"""Where a season stands on one morning. This is the only place that sees games from after that morning."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.rules import Rules, SeasonFormat
from ranking_core.simulation.arrays import Bools, Ints, Layout, Results
from ranking_core.simulation.postseason.bracket import Round, rounds_of

MOST_GAMES_UNSCHEDULED = 5
"""A team that lacks more games than this, or than a quarter of a short season, shows a partial schedule."""
MOST_GAMES = 127
"""A team's wins are counted in a byte."""


class UnsupportedSeasonError(InputError):
    """The declaration gives no rules by which to play the season out."""


class IncompleteScheduleError(InputError):
    """Too much of the regular season is missing to play it out."""


class Schedule(NamedTuple):
    """Games to be played, one per element."""

    home: Ints
    away: Ints
    is_neutral: Bools
    days_ahead: Ints


class Coming(NamedTuple):
    """A game that has a date, of today or later."""

    game_id: str
    days_ahead: int
    home: int
    away: int
    stage: str
    number: int
    """From 0: its place in `Situation.remaining`, or in its series."""


class Stage(NamedTuple):
    """The games played so far in the play-in, or in the playoffs."""

    wins_over: Ints
    """Teams by opponents."""
    hosted_first: Bools
    """Teams by opponents: whether the team was at home when the two first met."""
    series: list[tuple[int, int]]
    """The host and the visitor of each such first game, in order of date."""

    @property
    def openers(self) -> list[tuple[int, int]]:
        return first_for_both(self.series)


def first_for_both(series: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those in which neither team has been in an earlier one."""
    found, seen = [], set[int]()
    for pair in series:
        if seen.isdisjoint(pair):
            found.append(pair)
        seen.update(pair)
    return found


@dataclass(frozen=True)
class Situation:
    season_format: SeasonFormat
    played: Results
    remaining: Schedule
    unscheduled: Ints
    """How many games each team will play against opponents not yet named."""
    days_to_last_game: int
    """Of the regular season, and below zero once that is over."""
    play_in: Stage
    playoffs: Stage
    champion: int | None
    title_won_on: date | None
    coming: list[Coming]
    """No chance depends on it, since a stored playoff game of a later day tells of results before it."""

    @property
    def is_regular_over(self) -> bool:
        return not len(self.remaining.home) and int(np.count_nonzero(self.unscheduled)) < 2

    def wins_in(self, game: Coming) -> Ints:
        """The host's and the visitor's, in a postseason game's series so far."""
        stage = self.play_in if game.stage == "play_in" else self.playoffs
        return stage.wins_over[[game.home, game.away], [game.away, game.home]]

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self.season_format)

    @cached_property
    def rounds(self) -> list[Round]:
        return rounds_of(self.season_format)


def format_to_simulate(league: League, season: int) -> SeasonFormat:
    if reason := _why_not_simulated(league, season):
        raise UnsupportedSeasonError(
            f"There are no season odds for {league.season_name(season)}: {reason}. {_seasons_covered(league)}"
        )
    return league.season_format(season)


def situation_on(day: date, season_format: SeasonFormat, games: pd.DataFrame) -> Situation:
    """`games` has a season's rows in any order, with `game_id` and the fields of `Game` up to the scores.

    Of what lies on or after `day`, only the regular season's pairings are used, without a cup's week.
    """
    rules, teams = season_format.rules, len(season_format.teams)
    games = _indexed(_with_forfeits(games, rules), season_format, day)
    regular = games[games["stage"] == "regular"]
    _check_schedule(regular, season_format)
    games = games.drop(_surplus(regular, season_format))
    regular = games[games["stage"] == "regular"]
    played = games[(games["status"] == "final") & (games["days_ahead"] < 0)]
    play_in, playoffs = (_stage(played[played["stage"] == name], teams) for name in ("play_in", "playoff"))

    known = regular[~_is_unset(regular, games, rules)] if rules.cup_week_games else regular
    remaining, unscheduled = _still_to_play(known, season_format)
    if play_in.series or playoffs.series:
        remaining, unscheduled = remaining.iloc[:0], np.zeros_like(unscheduled)

    due = remaining.assign(days_ahead=remaining["days_ahead"].clip(lower=0))  # An overdue game is today's.
    champion = _champion(playoffs, season_format)
    return Situation(
        season_format,
        _results(played[played["stage"] == "regular"], teams),
        Schedule(*(due[name].to_numpy() for name in Schedule._fields)),
        unscheduled,
        int(regular["days_ahead"].max()),
        play_in,
        playoffs,
        champion,
        None if champion is None else played["game_date"].max().date(),
        _coming(remaining, games, {"play_in": play_in, "playoff": playoffs}),
    )


def _coming(remaining: pd.DataFrame, games: pd.DataFrame, stages: dict[str, Stage]) -> list[Coming]:

    def is_dated(rows: pd.DataFrame) -> pd.Series[bool]:
        return (rows["days_ahead"] >= 0) & rows["status"].isin(["scheduled", "final"])

    columns = ["game_id", "days_ahead", "home", "away", "stage"]
    numbered = remaining.reindex(columns=columns).assign(number=range(len(remaining)))
    coming = list(map(Coming._make, numbered[is_dated(remaining).to_numpy()].to_numpy().tolist()))
    met = {name: stage.wins_over + stage.wins_over.T for name, stage in stages.items()}
    postseason = games[is_dated(games) & games["stage"].isin(stages)].reindex(columns=columns)
    for game_id, days, home, away, stage in postseason.to_numpy().tolist():
        coming.append(Coming(game_id, days, home, away, stage, int(met[stage][home, away])))
        met[stage][[home, away], [away, home]] += 1
    return coming


def _with_forfeits(games: pd.DataFrame, rules: Rules) -> pd.DataFrame:
    """Adds who won each game. A forfeit takes the place of whatever is stored for it."""
    margin = games["home_score"].astype(float) - games["away_score"].astype(float)
    games = games.assign(game_date=pd.to_datetime(games["game_date"]), margin=margin, home_won=margin > 0)
    for forfeit in rules.forfeits:
        day, sides = pd.Timestamp(forfeit.date), [forfeit.home, forfeit.away]
        if len(games) and games["game_date"].min() <= day <= games["game_date"].max():
            is_stored = (games["game_date"] == day) & games[["home_team", "away_team"]].isin(sides).all(
                axis=1
            )
            awarded = pd.DataFrame([sides], columns=["home_team", "away_team"]).assign(
                game_date=day,
                stage="regular",
                status="final",
                is_neutral=False,
                margin=0.0,
                home_won=forfeit.winner == forfeit.home,
            )
            games = pd.concat([games[~is_stored], awarded], ignore_index=True)
    return games


def _indexed(games: pd.DataFrame, season_format: SeasonFormat, day: date) -> pd.DataFrame:
    if strangers := sorted({*games["home_team"], *games["away_team"]} - {*season_format.teams}):
        raise InputError(f"The season's declared teams do not include {', '.join(strangers)}.")
    teams = pd.Index(list(season_format.teams))
    return games.assign(
        home=teams.get_indexer(pd.Index(games["home_team"])),
        away=teams.get_indexer(pd.Index(games["away_team"])),
        days_ahead=(games["game_date"] - pd.Timestamp(day)).dt.days,
    ).sort_values(["game_date", "home", "away"])


def _games_per_team(games: pd.DataFrame, teams: int) -> Ints:
    return np.bincount(games[["home", "away"]].to_numpy().ravel(), minlength=teams)


def _check_schedule(regular: pd.DataFrame, season_format: SeasonFormat) -> None:
    teams, rules = list(season_format.teams), season_format.rules
    counts = _games_per_team(regular, len(teams))
    if not counts.any():
        raise IncompleteScheduleError("none of the season's games is stored")
    in_cup_week = ceil(2 * rules.cup_week_games / len(teams))
    leeway = max(min(MOST_GAMES_UNSCHEDULED, rules.games_per_team // 4), in_cup_week)
    if counts.min() < rules.games_per_team - leeway:
        raise IncompleteScheduleError(
            f"the stored schedule has {counts.min()} of {teams[counts.argmin()]}'s "
            f"{rules.games_per_team} games"
        )
    for kind, statuses, most in (
        ("results", ["final"], min(rules.games_per_team + leeway, MOST_GAMES)),
        ("games", ["final", "scheduled"], MOST_GAMES),
    ):
        counts = _games_per_team(regular[regular["status"].isin(statuses)], len(teams))
        if counts.max() > most:
            raise InputError(
                f"{teams[counts.argmax()]} has {counts.max()} regular-season {kind} in a season of "
                f"{rules.games_per_team} games. Check the stages in rankings.games."
            )


def _surplus(regular: pd.DataFrame, season_format: SeasonFormat) -> list[int]:
    """The games to leave out, so that no team has more than a season holds. The data's checks report them.

    Unplayed games go before results, and a game between two teams that both have too many before any other.
    """
    counted = regular[regular["status"].isin(["final", "scheduled"])]
    excess = _games_per_team(counted, len(season_format.teams)) - season_format.rules.games_per_team
    if excess.max() <= 0:
        return []
    surplus: list[int] = []
    is_played = (counted["status"] == "final") & (counted["days_ahead"] < 0)
    # Those that are overdue come first, and then the latest.
    order = counted.assign(is_played=is_played, is_due=is_played | (counted["days_ahead"] >= 0))
    order = order.sort_values(
        ["is_played", "is_due", "days_ahead"], ascending=[True, True, False], kind="stable"
    )
    for _, games in order.groupby("is_played"):
        for teams_over in (2, 1):
            for row, pair in zip(games.index, games[["home", "away"]].to_numpy(), strict=True):
                if (excess[pair] > 0).sum() == teams_over and row not in surplus:
                    surplus.append(row)
                    excess[pair] -= 1
    return surplus


def _is_unset(regular: pd.DataFrame, games: pd.DataFrame, rules: Rules) -> pd.Series[bool]:
    """The games of a cup's week depend on results, some on the last days', so each is known on its day.

    Where the rules have no dates, that week is the seven days before the cup's final.
    """
    final = games.loc[games["stage"] == "cup_final", "game_date"].max()
    first, last = rules.cup_week or (final - pd.Timedelta(days=7), final - pd.Timedelta(days=1))
    return regular["game_date"].between(pd.Timestamp(first), pd.Timestamp(last)) & (regular["days_ahead"] > 0)


def _still_to_play(regular: pd.DataFrame, season_format: SeasonFormat) -> tuple[pd.DataFrame, Ints]:
    """The games with no result yet, and how many more each team is owed.

    A postponed game gets a new row when it gets a new date, so its old row counts only while both teams
    are short of games. The same goes for a cancelled game until its date, after which it is lost.
    """
    is_past, status = regular["days_ahead"] < 0, regular["status"]
    is_in_doubt = (status == "postponed") | ((status == "cancelled") & ~is_past)
    is_to_come = (status == "scheduled") | ((status == "final") & ~is_past)
    owed = season_format.rules.games_per_team - _games_per_team(
        regular[~is_in_doubt], len(season_format.teams)
    )

    doubtful = regular[is_in_doubt][::-1]
    is_owed = np.zeros(len(doubtful), bool)
    for row, pair in enumerate(doubtful[["home", "away"]].to_numpy()):
        is_owed[row] = (owed[pair] > 0).all()
        owed[pair] -= is_owed[row]
    remaining = pd.concat([regular[is_to_come], doubtful[is_owed]])
    return remaining.sort_values(["game_date", "home", "away"]), owed.clip(min=0)


def _wins_over(games: pd.DataFrame, teams: int) -> Ints:
    home, away, home_won = (games[name].to_numpy() for name in ("home", "away", "home_won"))
    wins_over = np.zeros((teams, teams), np.int8)
    np.add.at(wins_over, (np.where(home_won, home, away), np.where(home_won, away, home)), 1)
    return wins_over


def _results(games: pd.DataFrame, teams: int) -> Results:
    wins_over, at_home = _wins_over(games, teams), np.zeros((teams, teams), np.float32)
    np.add.at(at_home, (games["home"].to_numpy(), games["away"].to_numpy()), games["margin"].to_numpy())
    points_over = (at_home - at_home.T)[..., None]
    return Results(wins_over[..., None], wins_over + wins_over.T, points_over.sum(axis=1), points_over)


def _stage(games: pd.DataFrame, teams: int) -> Stage:
    hosted_first, series = np.zeros((teams, teams), bool), []
    for home, away in zip(games["home"], games["away"], strict=True):
        if not (hosted_first[home, away] or hosted_first[away, home]):
            hosted_first[home, away] = True
            series.append((home, away))
    return Stage(_wins_over(games, teams), hosted_first, series)


def _champion(playoffs: Stage, season_format: SeasonFormat) -> int | None:
    """The final is the last series to begin."""
    if not playoffs.series or len(playoffs.series) < season_format.playoff_series:
        return None
    final, games = playoffs.series[-1], len(season_format.rules.series[-1])
    return next(
        (team for team, other in (final, final[::-1]) if playoffs.wins_over[team, other] > games // 2), None
    )


def _why_not_simulated(league: League, season: int) -> str | None:
    season_format = league.season_format(season)
    rules = season_format.rules
    if rules.not_simulated:
        return rules.not_simulated
    if not rules.playoff_teams:
        return f"the rules of {league.name} give no playoff_teams"
    if not rules.games_per_team:
        return f"the rules of {league.name} give no games_per_team"
    if season < league.calendar.first_season or not season_format.teams:
        return f"{league.name} has no such season"
    return season_format.fault()


def _seasons_covered(league: League) -> str:
    first = league.calendar.first_season
    changes = [entry.get(key, first) for entry in league.declared_rules for key in ("from", "to")]
    changes += [team.first_season for team in league.teams.values()]
    # The rules of the season after the last change hold from then on.
    seasons = range(first, max([first, *changes]) + 2)
    covered = [season for season in seasons if not _why_not_simulated(league, season)]
    if not covered:
        return f"They cover no season of {league.name}."
    name = league.season_name
    end = "and later seasons" if covered[-1] == seasons[-1] else f"to {name(covered[-1])}"
    runs = groupby(range(covered[0], covered[-1]), covered.__contains__)
    gaps = [list(run) for is_covered, run in runs if not is_covered]
    but = ", ".join(" to ".join(map(name, sorted({gap[0], gap[-1]}))) for gap in gaps)
    return f"They cover {name(covered[0])} {end}{', except ' + but if but else ''}."
