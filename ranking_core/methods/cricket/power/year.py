"""One year of the filter: which parts it tracks, and what each match reads of them.

None of that depends on the parameters, so a fit lays out its years once and filters them many times.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints
from ranking_core.methods.core.kalman import Belief
from ranking_core.methods.core.method import Parameters
from ranking_core.methods.cricket.matches import FORMATS, Matches
from ranking_core.methods.cricket.power.filtering import Motion, Readings, Run, run_filter
from ranking_core.methods.cricket.power.model import (
    ASIAN_TEST_NATIONS,
    KINDS,
    REGIONS,
    SHARED_PARTS,
    STRENGTHS,
    performance,
    priors,
)
from ranking_core.methods.cricket.standing import standings

TEAM_PARTS = (*FORMATS, "strength", "form")
"""A team's parts are named like `odi/India`."""
STRENGTH, FORM = TEAM_PARTS.index("strength"), TEAM_PARTS.index("form")
HOME = np.array([SHARED_PARTS.index(f"home {name}") for name in FORMATS])
TRAVEL, FOREIGN_CONDITIONS = SHARED_PARTS.index("travel"), SHARED_PARTS.index("foreign conditions")

Term = tuple[Ints | int, Bools | float]
"""One term of a weighted sum of parts: for each row or for all, the part and its weight."""


def part_names(teams: Sequence[str], is_used: Bools) -> list[str]:
    """`is_used` is teams by `TEAM_PARTS`."""
    return [f"{TEAM_PARTS[part]}/{teams[team]}" for team, part in np.argwhere(is_used).tolist()]


def parts_used(teams: int, team: Ints, formats: Ints | int) -> Bools:
    """Teams by `TEAM_PARTS`: those that each `team` needs in order to play in its format."""
    is_used = np.zeros((teams, len(TEAM_PARTS)), dtype=bool)
    for part in (formats, STRENGTH, FORM):
        is_used[team, part] = True
    return is_used


def parts_played(teams: int, matches: Matches) -> Bools:
    return parts_used(teams, np.stack([matches.home, matches.away]), matches.format)


def first_belief(parameters: Parameters) -> Belief:
    """About `SHARED_PARTS`, before any match."""
    mean, sd, _, _ = priors(parameters)[: len(SHARED_PARTS)].T
    return Belief(mean, np.diag(sd**2))


class Year:
    """The parts named in `inherited`, in that order, then those that `matches` need and those in `wanted`."""

    def __init__(
        self,
        evidence: Evidence,
        year: int,
        matches: Matches,
        inherited: Sequence[str],
        wanted: Bools | bool = False,
    ) -> None:
        self.year, self.matches = year, matches
        self.league, self.inherited = evidence.league, inherited
        self._is_asian = np.array([team in ASIAN_TEST_NATIONS for team in evidence.teams], dtype=bool)
        self._region = np.array([REGIONS.get(team, "") for team in evidence.teams], dtype=str)

        is_used = parts_played(len(evidence.teams), matches) | wanted
        used = part_names(evidence.teams, is_used)
        self.names = list(dict.fromkeys([*inherited, *used]))
        self._place = {name: place for place, name in enumerate(self.names)}
        self._columns = np.zeros(is_used.shape, dtype=np.int64)
        self._columns[is_used] = self.places(used)

    def places(self, names: Iterable[str]) -> Ints:
        return np.array([self._place[name] for name in names], dtype=np.int64)

    def time(self, days: Days) -> Floats:
        """From 0 on 1 January to 1 on the next."""
        first, last = (np.datetime64(self.league.first_day(year)) for year in (self.year, self.year + 1))
        return np.maximum((days - first) / (last - first), 0)

    def seen(self, days: Days) -> Ints:
        return np.searchsorted(self.matches.counts_from, days, side="right")

    def strengths(self, team: Ints, formats: Ints | int) -> csr_array:
        """A row for each team's strength in its format."""
        return self._rows(self._terms(team, formats, 1.0))

    def gaps(self, home: Ints, away: Ints, is_neutral: Bools, formats: Ints | int) -> csr_array:
        """A row for each home side's advantage.

        Home is worth more against another region, and more again in a Test between Asia and the rest.
        """
        hosts, visitors = self._region[home], self._region[away]
        is_far = (hosts != visitors) & (hosts != "") & (visitors != "")
        is_foreign = (self._is_asian[home] != self._is_asian[away]) & (formats == FORMATS.index("test"))
        ground: list[Term] = [
            (HOME[formats], ~is_neutral),
            (TRAVEL, ~is_neutral & is_far),
            (FOREIGN_CONDITIONS, ~is_neutral & is_foreign),
        ]
        return self._rows(self._terms(home, formats, 1.0) + self._terms(away, formats, -1.0) + ground)

    @cached_property
    def match_gaps(self) -> csr_array:
        return self.gaps(self.matches.home, self.matches.away, self.matches.is_neutral, self.matches.format)

    def run(self, belief: Belief, parameters: Parameters) -> Run:
        """`belief` is about the inherited parts, as the year begins."""
        _, sd, yearly_sd, decay = priors(parameters)[self._kinds].T
        readings = Readings(self.match_gaps, self.time(self.matches.counts_from))
        observed = performance(self.matches, parameters)
        return run_filter(self._extended(belief, sd), Motion(yearly_sd**2, decay), readings, observed)

    @cached_property
    def _kinds(self) -> Ints:
        """Each part's place in `KINDS`. That of a strength follows its team's standing."""
        parts, _, teams = zip(*(name.partition("/") for name in self.names), strict=True)
        standing = standings(teams, self.league, self.year)
        kinds = (
            STRENGTHS[of] if part == "strength" else part for part, of in zip(parts, standing, strict=True)
        )
        return np.array([KINDS.index(kind) for kind in kinds])

    def _extended(self, belief: Belief, sd: Floats) -> Belief:
        """A new strength starts as a copy of its entry level, any other part at zero; each gains its `sd`."""
        known = len(self.inherited)
        standing = self._kinds[known:] - KINDS.index(STRENGTHS[0])
        zero = known
        source = np.concatenate([np.arange(known), np.where(standing < len(STRENGTHS), standing, zero)])
        covariance = np.pad(belief.covariance, (0, 1))[source][:, source]
        new = np.arange(known, len(source))
        covariance[new, new] += sd[new] ** 2
        return Belief(np.append(belief.mean, 0)[source], covariance)

    def _terms(self, team: Ints, formats: Ints | int, weight: float) -> list[Term]:
        return [(self._columns[team, part], weight) for part in (formats, STRENGTH, FORM)]

    def _rows(self, terms: Sequence[Term]) -> csr_array:
        rows = np.size(terms[0][0])
        columns, weights = np.empty((rows, len(terms)), dtype=np.int32), np.empty((rows, len(terms)))
        for place, term in enumerate(terms):
            columns[:, place], weights[:, place] = term
        starts = np.arange(rows + 1, dtype=np.int32) * len(terms)
        return csr_array((weights.ravel(), columns.ravel(), starts), (rows, len(self.names)))


def earlier_years(evidence: Evidence, matches: Matches) -> list[Year]:
    """The years before the season, from that of the first of `matches`: for a start without a state."""
    years: list[Year] = []
    for year in range(matches.season.min(initial=evidence.season), evidence.season):
        years.append(Year(evidence, year, matches.where(matches.season == year), parts_after(years)))
    return years


def parts_after(years: Sequence[Year]) -> Sequence[str]:
    return years[-1].names if years else SHARED_PARTS
