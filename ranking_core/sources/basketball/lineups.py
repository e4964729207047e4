"""Mends a game's player lines from any source: whose each player is, and which minutes are known."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ranking_core.leagues import League
from ranking_core.leagues.records import BOX_STATS, PlayerBoxScore, Reject

MOST_MINUTES_LOST_TO_ROUNDING = 4
MOST_POINTS_IN_NO_MINUTES = 6
"""Where minutes are rounded, a player who came on for the last seconds has 0 of them, and may have scored."""
MOST_SPLITS = 100_000

Lineups = dict[str, list[PlayerBoxScore]]


class Totals(NamedTuple):
    first_points: int
    second_points: int
    minutes_gap: int


def mend_lineups(
    lines: Iterable[PlayerBoxScore], scores: Mapping[str, int], league: League
) -> tuple[Lineups, list[Reject]]:
    """One game's lines by team, with each player once. `scores` is by team."""
    listed: dict[str, dict[str, PlayerBoxScore]] = {team: {} for team in scores}
    for line in lines:
        listed[line.team][line.outside_id] = line
    rejects = _keep_to_one_team(listed, scores) if len(scores) == 2 else []
    lineups = {team: list(players.values()) for team, players in listed.items()}
    full_minutes = max(league.games.team_minutes, *map(minutes_of, lineups.values()))
    return {team: _without_false_zeros(lineup, full_minutes) for team, lineup in lineups.items()}, rejects


def minutes_of(lineup: Iterable[PlayerBoxScore]) -> float:
    return sum(line.minutes or 0 for line in lineup)


def has_figures(line: PlayerBoxScore) -> bool:
    """Whether it shows that the player was on court, whatever its minutes say."""
    return any(getattr(line, name) for name in BOX_STATS if name != "minutes")


def _without_false_zeros(lineup: list[PlayerBoxScore], full_minutes: float) -> list[PlayerBoxScore]:
    """A source that lacks minutes writes 0. One such line in a lineup puts its other zeros in doubt."""
    zeros = [line for line in lineup if line.minutes == 0]
    is_short = minutes_of(lineup) < full_minutes - MOST_MINUTES_LOST_TO_ROUNDING
    if any(line.points > MOST_POINTS_IN_NO_MINUTES or (is_short and has_figures(line)) for line in zeros):
        return [line._replace(minutes=None) if line.minutes == 0 else line for line in lineup]
    return lineup


def _keep_to_one_team(
    listed: Mapping[str, dict[str, PlayerBoxScore]], scores: Mapping[str, int]
) -> list[Reject]:
    """Takes a player who is under both teams from the wrong one, or from both if that cannot be told."""
    first, second = (listed[team] for team in scores)
    pairs = [(line, second[player]) for player, line in first.items() if player in second]
    if not pairs:
        return []
    first_own = [line for player, line in first.items() if player not in second]
    second_own = [line for player, line in second.items() if player not in first]
    own = Totals(
        sum(line.points for line in first_own),
        sum(line.points for line in second_own),
        round(minutes_of(first_own) - minutes_of(second_own)),
    )
    possible, rejects = _best_splits(_splits(own, pairs, *scores.values()), *scores.values()), []
    for line, _ in pairs:
        teams = {other.team for other in possible if other.outside_id == line.outside_id}
        for team, players in listed.items():
            if teams != {team}:
                del players[line.outside_id]
        if len(teams) != 1:
            reason = "a player is listed under both teams, and the scores do not tell which is right"
            rejects.append(Reject(reason, f"{line.game_id} {line.player_name}"))
    return rejects


def _splits(
    own: Totals, pairs: Sequence[tuple[PlayerBoxScore, PlayerBoxScore]], first_score: int, second_score: int
) -> dict[Totals, frozenset[PlayerBoxScore]]:
    """Each total up to the scores that giving every player one team can make, with the lines it can use."""
    splits = {own: frozenset[PlayerBoxScore]()}
    for one, other in pairs:
        grown: dict[Totals, frozenset[PlayerBoxScore]] = {}
        for (first, second, gap), lines in splits.items():
            for line, totals in (
                (one, Totals(first + one.points, second, gap + round(one.minutes or 0))),
                (other, Totals(first, second + other.points, gap - round(other.minutes or 0))),
            ):
                if totals.first_points <= first_score and totals.second_points <= second_score:
                    grown[totals] = lines.union(grown.get(totals, ()), (line,))
        if len(grown) > MOST_SPLITS:
            return {}
        splits = grown
    return splits


def _best_splits(
    splits: Mapping[Totals, frozenset[PlayerBoxScore]], first_score: int, second_score: int
) -> frozenset[PlayerBoxScore]:
    """The lines of those that give both teams their score, or else one team. Equal minutes settle a tie."""
    exact = [t for t in splits if (t.first_points, t.second_points) == (first_score, second_score)]
    level = [t for t in exact if abs(t.minutes_gap) <= MOST_MINUTES_LOST_TO_ROUNDING]
    half = [t for t in splits if t.first_points == first_score or t.second_points == second_score]
    return frozenset[PlayerBoxScore]().union(*(splits[totals] for totals in level or exact or half))
