"""Whether the stored games of a season are all of them, judged by the calendar and the rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from ranking_core.leagues.league import League
from ranking_core.leagues.rules import SeasonFormat

FROM_OPENING_TO_AFTER_CUP_WEEK = timedelta(days=55)
LONGEST_BREAK = timedelta(days=6)
"""In the postseason, from one result to the morning on which an archive has the next."""
LONGEST_WAIT_FOR_THE_FINALS = timedelta(days=12)
MOST_POSTPONED = 0.05
"""Of a season's games. A pandemic has moved 3%."""


class Series(NamedTuple):
    team: str
    other_team: str
    most_wins: int
    courts: str
    """Where its games were played, for the side that opened at home: such as `HHAAH`."""


@dataclass(frozen=True)
class Coverage:
    """What is stored of a season, judged on the morning of `today`."""

    league: League
    today: date
    season: int
    regular_games: int = 0
    """Played, cancelled or still scheduled."""
    postponed_games: int = 0
    play_in_games: int = 0
    series: Sequence[Series] = ()
    """Of the playoffs, in the order in which they began."""
    overdue_games: Sequence[str] | None = None
    """The ids of games before the playoffs that are still scheduled, days after their date."""
    overdue_playoff_games: Sequence[str] | None = None
    has_event_ids: bool = False
    last_regular_day: date | None = None
    last_result_day: date | None = None
    first_open_day: date | None = None
    months_with_results: Sequence[date] | None = None
    """By their first days."""

    @cached_property
    def format(self) -> SeasonFormat:
        return self.league.season_format(self.season)

    @cached_property
    def decided_series(self) -> int:
        """A series is of the round after the last that either side has played."""
        lengths, last_round, decided = [len(games) for games in self.format.rules.series], Counter[str](), 0
        for team, other_team, most_wins, _ in self.series if lengths else ():
            number = min(max(last_round[team], last_round[other_team]) + 1, len(lengths))
            last_round[team] = last_round[other_team] = number
            decided += most_wins > lengths[number - 1] / 2
        return decided

    @property
    def has_champion(self) -> bool:
        return self.decided_series >= self.format.playoff_series

    @property
    def missing_games(self) -> int:
        """Of the regular season, played or to come."""
        opening = self.league.first_day(self.season) + timedelta(self.league.calendar.opens_within_days)
        if self.today < opening and not self.regular_games:
            return 0
        expected = self.format.regular_games
        if self.today < opening + FROM_OPENING_TO_AFTER_CUP_WEEK:
            expected -= self.format.rules.cup_week_games
        # A postponed game may not have its new date yet.
        return max(0, expected - self.regular_games - (0 if self.series else self.postponed_games))

    @property
    def has_a_hole(self) -> bool:
        """Whether it lacks more than the games to come, which a file need not have, and a few postponed."""
        months = self.months_with_results or ()
        after = ((month + timedelta(days=31)).replace(day=1) for month in months if month < max(months))
        skips_a_month = any(
            month not in months and self.league.calendar.must_play_in(month) for month in after
        )
        if self.missing_games:
            return bool(self.decided_series) or skips_a_month
        return len(self.overdue_games or ()) > MOST_POSTPONED * self.regular_games

    @property
    def has_stood_still(self) -> bool:
        """There is no champion and no game to come, and the last result is too old for a break."""
        if self.has_champion or self.first_open_day or not self.last_result_day:
            return False
        is_before_finals = self.decided_series == len(self.series) == self.format.playoff_series - 1
        longest = LONGEST_WAIT_FOR_THE_FINALS if is_before_finals else LONGEST_BREAK
        return self.today - self.last_result_day > longest

    @property
    def postseason_fault(self) -> str | None:
        if self.has_stood_still:
            return f"has no champion, and no game after {self.last_result_day}"
        if self.series and (lacking := self.format.play_in_games - self.play_in_games) > 0:
            return f"lacks {lacking} of its play-in games"
        orders = [
            "".join("H" if court == games[0] else "A" for court in games)
            for games in self.format.rules.series
        ]
        broken = sum(not any(order.startswith(series.courts) for order in orders) for series in self.series)
        if orders and broken and not self.league.calendar.is_at_one_site(self.last_result_day or self.today):
            return f"lacks a game in {broken} of its playoff series"
        return None

    @property
    def shortfall(self) -> str | None:
        name = f"{self.league.title} {self.league.season_name(self.season)}"
        # Once there is a champion, a playoff game that is still listed was not needed.
        playoffs = () if self.has_champion else self.overdue_playoff_games or ()
        if self.missing_games:
            return f"{name} lacks {self.missing_games:,} of its regular-season games"
        if overdue := sorted([*(self.overdue_games or ()), *playoffs]):
            return f"{name} lacks the results of {len(overdue):,} of its games, from {overdue[0]} on"
        return f"{name} {self.postseason_fault}" if self.postseason_fault else None
