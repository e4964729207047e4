"""Whether the stored games of an NBA season are all of them, judged by the calendar and the format."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ranking_core.leagues import nba

PLAYOFF_SERIES = 15
PLAY_IN_GAMES = 6
CUP_WEEK_GAMES = 30
"""Since 2023-24 these are left off the schedule until the Cup's groups have been played."""
UNTIL_OPENING_NIGHT = timedelta(days=85)
UNTIL_AFTER_CUP_WEEK = timedelta(days=140)
LONGEST_BREAK = timedelta(days=6)
"""In the postseason, from one result to the morning on which an archive has the next."""
LONGEST_WAIT_FOR_THE_FINALS = timedelta(days=12)
HOME_COURTS = ("HHAAHAH", "HHAAAHH")
"""Where a series' games are played, for the side that opens at home. The Finals went 2-3-2 until 2013."""
LAST_SEASON_OF_2_3_2 = 2013
SEASON_AT_ONE_SITE = 2020


class Coverage(NamedTuple):
    """What is stored of a season, judged on the morning of `today`."""

    today: date
    season: int
    regular_games: int = 0
    """Played, cancelled or still scheduled."""
    postponed_games: int = 0
    play_in_games: int = 0
    decided_series: int = 0
    series_courts: Sequence[str] = ()
    """Of each playoff series, such as `HHAAH`."""
    overdue_games: Sequence[str] = ()
    """The ids of games that are still scheduled, days after their date."""
    has_event_ids: bool = False
    last_regular_day: date | None = None
    last_result_day: date | None = None
    first_open_day: date | None = None

    @property
    def has_champion(self) -> bool:
        return self.decided_series >= PLAYOFF_SERIES

    @property
    def missing_games(self) -> int:
        """Of the regular season, played or to come."""
        age, expected = self.today - nba.first_day(self.season), nba.regular_season_games(self.season)
        if age < UNTIL_OPENING_NIGHT and not self.regular_games:
            return 0
        if self.season >= nba.FIRST_CUP_SEASON and age < UNTIL_AFTER_CUP_WEEK:
            expected -= CUP_WEEK_GAMES
        # A postponed game may not have its new date yet.
        return max(0, expected - self.regular_games - (0 if self.series_courts else self.postponed_games))

    @property
    def has_stood_still(self) -> bool:
        """There is no champion and no game to come, and the last result is too old for a break."""
        if self.has_champion or self.first_open_day or not self.last_result_day:
            return False
        is_before_finals = self.decided_series == len(self.series_courts) == PLAYOFF_SERIES - 1
        longest = LONGEST_WAIT_FOR_THE_FINALS if is_before_finals else LONGEST_BREAK
        return self.today - self.last_result_day > longest

    @property
    def postseason_fault(self) -> str | None:
        if self.has_stood_still:
            return f"has no champion, and no game after {self.last_result_day}"
        play_in = PLAY_IN_GAMES if self.season > SEASON_AT_ONE_SITE and self.series_courts else 0
        if self.play_in_games < play_in:
            return f"lacks {play_in - self.play_in_games} of its play-in games"
        orders = HOME_COURTS if self.season <= LAST_SEASON_OF_2_3_2 else HOME_COURTS[:1]
        broken = sum(not any(order.startswith(courts) for order in orders) for courts in self.series_courts)
        if broken and self.season != SEASON_AT_ONE_SITE:
            return f"lacks a game in {broken} of its playoff series"
        return None

    @property
    def shortfall(self) -> str | None:
        name, overdue = nba.season_name(self.season), self.overdue_games
        if self.missing_games:
            return f"{name} lacks {self.missing_games:,} of its regular-season games"
        if overdue:
            return f"{name} lacks the results of {len(overdue):,} of its games, from {overdue[0]} on"
        return f"{name} {self.postseason_fault}" if self.postseason_fault else None
