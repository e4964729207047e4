"""Tells regular games from the rest where a file does not, by the league's rules and calendar."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple, get_args

from ranking_core.leagues import League
from ranking_core.leagues.records import Stage
from ranking_core.leagues.rules import SeasonFormat
from ranking_core.sources.basketball.basketball_reference.site import ReferenceOptions

FEWEST_SERIES_GAMES = 3


class Meeting(NamedTuple):
    day: date
    game_id: str
    teams: tuple[str, str]


def flagged_stage(league: League, day: date, is_playoff: bool) -> Stage:
    """For a file that knows only the playoffs and the rest."""
    if day == league.season_format(league.season_of(day)).rules.cup_final:
        return "cup_final"
    return "playoff" if is_playoff else "regular"


def usual_stages(league: League, day: date) -> tuple[Stage, ...]:
    """Regular games end in the month after the last busy one. An upset season only ever runs later."""
    calendar, season = league.calendar, league.season_of(day)
    if not calendar.busy_months:
        return get_args(Stage)

    def months_to(month: int) -> int:
        return (month - calendar.first_month) % 12

    last_busy = max(calendar.busy_months, key=months_to)
    # Without word of the month in which the regular season ends, the playoffs may begin in the last busy one.
    ending = league.sources.get(ReferenceOptions.source, {}).get("last_regular_month", last_busy)
    months_in = 12 * (day.year - league.first_day(season).year) + day.month - calendar.first_month
    if months_in < months_to(ending):
        return "regular", "cup_final"
    is_upset = season in map(league.season_of, (*calendar.extra_months, *calendar.idle_months))
    return get_args(Stage) if is_upset or months_in <= months_to(last_busy) + 1 else ("play_in", "playoff")


def inferred_stages(league: League, meetings: Iterable[Meeting]) -> dict[str, Stage]:
    """By `game_id`, for the games of which it is sure."""
    stages: dict[str, Stage] = {}
    seasons = defaultdict(list)
    for meeting in sorted({meeting.game_id: meeting for meeting in meetings}.values()):
        seasons[league.season_of(meeting.day)].append(meeting)
    for season, games in seasons.items():
        form = league.season_format(season)
        stages |= {game.game_id: "cup_final" for game in games if game.day == form.rules.cup_final}
        games = [game for game in games if game.day != form.rules.cup_final]
        if not form.rules.playoff_teams:
            stages |= {game.game_id: "regular" for game in games}
        elif _is_whole(form, games):
            stages |= _by_counting(form, games)
        else:
            stages |= _by_calendar(league, form, games)
    return stages


def _is_whole(form: SeasonFormat, games: list[Meeting]) -> bool:
    """Whether they hold a whole regular season, but for one game at most."""
    played = Counter(team for game in games for team in game.teams)
    lacking = sum(max(form.rules.games_per_team - played[team], 0) for team in form.teams or played)
    return form.rules.games_per_team > 0 and lacking <= 2


def _by_counting(form: SeasonFormat, games: list[Meeting]) -> dict[str, Stage]:
    """The regular season lasts for as long as two teams meet that both have games left."""
    played: Counter[str] = Counter()
    last_day = date.min
    for game in games:
        played.update(game.teams)
        if max(played[team] for team in game.teams) <= form.rules.games_per_team:
            last_day = game.day
    return _divided_at(last_day, form, games)


def _divided_at(last_regular_day: date, form: SeasonFormat, games: list[Meeting]) -> dict[str, Stage]:
    later = [game.game_id for game in games if game.day > last_regular_day]
    stages: dict[str, Stage] = {game.game_id: "regular" for game in games}
    for place, game_id in enumerate(later):
        stages[game_id] = "play_in" if place < form.play_in_games else "playoff"
    return stages


def _by_calendar(league: League, form: SeasonFormat, games: list[Meeting]) -> dict[str, Stage]:
    """For a part of a season. A game is regular if more teams play on after it than have a place."""
    last_days = sorted({team: game.day for game in games for team in game.teams}.values(), reverse=True)
    places = form.postseason_places * max(form.group_count, 1)
    crowded_until = last_days[places] if len(last_days) > places else date.min
    if _ends_regular_season(league, form, games, crowded_until):
        return _divided_at(crowded_until, form, games)
    stages: dict[str, Stage] = {}
    for game in games:
        usual = usual_stages(league, game.day)
        if game.day <= crowded_until or "playoff" not in usual:
            stages[game.game_id] = "regular"
        elif "regular" not in usual and (
            crowded_until == date.min or "regular" in usual_stages(league, crowded_until)
        ):
            stages[game.game_id] = "playoff"
    return stages


def _ends_regular_season(league: League, form: SeasonFormat, games: list[Meeting], day: date) -> bool:
    """Whether most teams play on that day, and after a pause the rest is a play-in and series."""
    later = [game for game in games if game.day > day]
    if not later or "playoff" not in usual_stages(league, later[0].day) or (later[0].day - day).days < 2:
        return False
    play_in, series = later[: form.play_in_games], later[form.play_in_games :]
    meetings = Counter(frozenset(game.teams) for game in series)
    return (
        4 * sum(game.day == day for game in games) > len(form.teams) > 0
        and max(meetings.values(), default=0) >= FEWEST_SERIES_GAMES
        and len(meetings) <= form.playoff_series
        and all(game.day < series[0].day for game in play_in)
    )
