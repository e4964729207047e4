"""One game stays one game: finds which claims tell of the same game, and what to publish of each.

Sources and files differ on a game's date, through time zones, slips and postponements, so its id is not
enough. docs/corrections.md gives the rules.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from ranking_core.leagues.league import League
from ranking_core.leagues.records import Game

FILLED = ("starts_at", "espn_event_id", "overtimes", "arena")
"""Any claim may supply these where the best one has nothing."""

Claimant = tuple[str, int]
"""A source, with the id of the import if it is a file."""


class Claim(NamedTuple):
    game: Game
    claimant: Claimant
    is_standing: bool = True
    is_unlisted: bool = False
    """It fell because a listing of its date lacks it."""
    is_override: bool = False

    @property
    def is_result(self) -> bool:
        return self.is_standing and self.game.status == "final"


@dataclass(eq=False)
class Identity:
    """The claims on one game, best first."""

    claims: list[Claim]
    is_surplus: bool = False
    """The season has no room for it."""
    published: Game = field(init=False)

    @property
    def best(self) -> Claim:
        return self.claims[0]

    @property
    def is_published(self) -> bool:
        is_called_off = self.best.is_unlisted and self.published.status == "postponed"
        is_game = self.best.is_standing and self.published.status != "removed"
        return (is_game or is_called_off) and not self.is_surplus


def identify(league: League, season: int, claims: Sequence[Claim]) -> list[Identity]:
    """`claims` are a season's, in order of preference: overrides, then by source, and newer files first."""
    season_claims, by_teams = _Season(league, claims), defaultdict(list)
    for claim in _with_overruled_fallen(claims):
        by_teams[frozenset((claim.game.home_team, claim.game.away_team))].append(claim)
    games = [game for meetings in by_teams.values() for game in season_claims.group(meetings)]
    if most := league.season_format(season).rules.games_per_team:
        season_claims.make_room(games, most)
    return games


def _with_overruled_fallen(claims: Sequence[Claim]) -> Iterator[Claim]:
    """An override that calls a game off speaks of that date alone, so it cannot hide the replay."""
    called_off = set()
    for claim in claims:
        yield claim._replace(is_standing=False) if claim.game.game_id in called_off else claim
        if claim.is_override and claim.is_standing and claim.game.status not in ("final", "scheduled"):
            called_off.add(claim.game.game_id)


class _Season:
    def __init__(self, league: League, claims: Sequence[Claim]) -> None:
        self.league = league
        self.places: dict[Claimant, int] = {}
        days = defaultdict[Claimant, list[date]](list)
        for claim in claims:
            self.places.setdefault(claim.claimant, len(self.places))
            days[claim.claimant].append(claim.game.game_date)
        self.spans = {claimant: (min(its), max(its)) for claimant, its in days.items()}
        self.sizes = {claimant: len(its) for claimant, its in days.items()}

    def group(self, claims: list[Claim]) -> list[Identity]:
        """Of one pair of teams. The surest kind of match goes first, and then the nearest date."""
        games = [Identity([claim]) for claim in claims]
        if len({claim.claimant for claim in claims}) > 1 or not all(claim.is_standing for claim in claims):
            for is_same in (
                self._has_same_result,
                _is_same_fixture,
                self._is_a_day_off,
                _has_same_id,
                self._has_moved,
            ):
                games = self._joined(self._by_event(games), is_same)
        else:
            games = self._by_event(games)
        by_id: dict[str, Identity] = {}
        for game in games:
            self._choose(game)
            if (other := by_id.setdefault(game.published.game_id, game)) is not game:
                self._join(other, game)
        return list(by_id.values())

    def make_room(self, games: list[Identity], most: int) -> None:
        """Where both teams have more games than a season holds, one is a leftover of another."""
        counted = [game for game in games if _counts(game)]
        counts = Counter(team for game in counted for team in _teams(game.published))
        for game in games:
            if game.best.is_unlisted and all(counts[team] >= most for team in _teams(game.published)):
                game.is_surplus = True
        crowded = [game for game in counted if all(counts[team] > most for team in _teams(game.published))]
        crowded.sort(key=lambda game: (-self.places[game.best.claimant], game.published.game_date))
        for game in crowded:
            others = (other for other in crowded if other is not game and not other.is_surplus)
            is_over = all(counts[team] > most for team in _teams(game.published))
            if is_over and any(self._is_leftover(game, other) for other in others):
                game.is_surplus = True
                counts.subtract(_teams(game.published))

    def _is_leftover(self, game: Identity, other: Identity) -> bool:
        one, another = game.published, other.published
        if (one.home_team, one.away_team) != (another.home_team, another.away_team):
            return False
        if one.status == "final":
            is_no_better = self.places[game.best.claimant] > self.places[other.best.claimant]
            return _result(one) == _result(another) and (is_no_better or one.game_date > another.game_date)
        is_no_sooner = (another.game_date - one.game_date).days >= -1  # A file can be a day late.
        return is_no_sooner and _claimants(game).isdisjoint(_claimants(other))

    def _by_event(self, games: list[Identity]) -> list[Identity]:
        by_event: dict[object, Identity] = {}
        for game in games:
            event = next((c.game.espn_event_id for c in game.claims if c.game.espn_event_id), game)
            if (other := by_event.setdefault(event, game)) is not game:
                self._join(other, game)
        return list(by_event.values())

    def _joined(self, games: list[Identity], is_same: Callable[[Claim, Claim], bool]) -> list[Identity]:
        """What one claimant lists twice is two games."""
        alike = [
            (_days_apart(one.best, other.best), first, second)
            for second, other in enumerate(games)
            for first, one in enumerate(games[:second])
            if is_same(one.best, other.best)
        ]
        holder = list(games)
        for _, first, second in sorted(alike):
            one, other = holder[first], holder[second]
            if one is not other and _claimants(one).isdisjoint(_claimants(other)):
                self._join(one, other)
                holder = [one if game is other else game for game in holder]
        return list(dict.fromkeys(holder))

    def _join(self, game: Identity, other: Identity) -> None:
        game.claims = sorted(
            game.claims + other.claims,
            key=lambda c: (not c.is_standing, not c.is_result, self.places[c.claimant], c.game.game_date),
        )
        self._choose(game)

    def _has_same_result(self, one: Claim, other: Claim) -> bool:
        """Where scores are low, one result can come on two days running."""
        days = 1 if self.league.sport == "basketball" and not self.league.games.doubleheaders else -1
        is_same = one.game.status == other.game.status == "final" and _result(one.game) == _result(other.game)
        return is_same and _days_apart(one, other) <= days

    def _is_a_day_off(self, one: Claim, other: Claim) -> bool:
        """Judged by silence: a claimant who tells of the days around a game, and not of it, denies it."""
        early, late = sorted((one, other), key=lambda claim: claim.game.game_date)
        if _days_apart(early, late) != 1 or not _is_same_pairing(early, late):
            return False
        denials = [
            self._covers(late, early) or not early.is_standing,
            self._covers(early, late) or not late.is_standing,
        ]
        if late.game.status == "final":
            return early.game.status != "final" or all(denials)
        return any(denials)

    def _has_moved(self, one: Claim, other: Claim) -> bool:
        """A game that one claimant had still to come, and that another has on another date instead."""
        early, late = sorted((one, other), key=lambda claim: claim.game.game_date)
        is_replayed = early.game.status != "final"
        is_advanced = late.game.status != "final" and self._covers(early, late)
        return (
            early.game.stage == late.game.stage == "regular"
            and one.claimant != other.claimant
            and _is_same_pairing(one, other)
            and self._covers(late, early)
            and (is_replayed or is_advanced)
        )

    def _covers(self, claim: Claim, other: Claim) -> bool:
        first, last = self.spans[claim.claimant]
        return first <= other.game.game_date <= last

    def _choose(self, game: Identity) -> None:
        best, *others = game.claims
        chosen = best.game
        if best.is_unlisted and (chosen.status, chosen.stage) == ("scheduled", "regular"):
            chosen = chosen._replace(status="postponed")
        if others := [claim for claim in others if claim.is_standing]:
            dated = self._dated_by(best, others)
            filled = {
                name: _first_known(getattr(claim.game, name) for claim in (best, *others)) for name in FILLED
            }
            # Most sources cannot tell a neutral floor, and none invents one.
            is_neutral = chosen.is_neutral or (
                not best.is_override
                and any(claim.game.is_neutral for claim in others if claim.claimant[0] != best.claimant[0])
            )
            chosen = chosen._replace(
                game_id=dated.game_id, game_date=dated.game_date, is_neutral=is_neutral, **filled
            )
        if (
            chosen.arena
            and not best.is_override
            and self.league.arenas.is_neutral(chosen.arena, chosen.season)
        ):
            chosen = chosen._replace(is_neutral=True)
        game.published = chosen

    def _dated_by(self, best: Claim, others: list[Claim]) -> Game:
        """Dates err late, as in UTC. So a newer file moves a result only earlier, and if it is no smaller."""
        if best.is_override or not best.is_result:
            return best.game
        *newer, dating = (c for c in (best, *others) if c.is_result and c.claimant[0] == best.claimant[0])
        for claim in reversed(newer):
            is_earlier = claim.game.game_date < dating.game.game_date
            if is_earlier and self.sizes[claim.claimant] >= self.sizes[dating.claimant]:
                dating = claim
        return dating.game


def _has_same_id(one: Claim, other: Claim) -> bool:
    return one.game.game_id == other.game.game_id


def _is_same_fixture(one: Claim, other: Claim) -> bool:
    return _has_same_id(one, other) and one.game.home_team == other.game.home_team


def _is_same_pairing(one: Claim, other: Claim) -> bool:
    return one.game.home_team == other.game.home_team and "removed" not in (
        one.game.status,
        other.game.status,
    )


def _claimants(game: Identity) -> set[Claimant]:
    return {claim.claimant for claim in game.claims if claim.is_standing}


def _counts(game: Identity) -> bool:
    return game.is_published and game.published.stage == "regular" and game.published.status != "postponed"


def _teams(game: Game) -> tuple[str, str]:
    return game.home_team, game.away_team


def _result(game: Game) -> set[tuple[str, int | None]]:
    return {(game.home_team, game.home_score), (game.away_team, game.away_score)}


def _days_apart(one: Claim, other: Claim) -> int:
    return abs((one.game.game_date - other.game.game_date).days)


def _first_known(values: Iterable[object]) -> Any:
    return next((value for value in values if value is not None), None)
