"""Tells regular games from the rest where a file does not, by the league's rules and calendar."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple, get_args

from ranking_core.leagues import League
from ranking_core.leagues.records import Stage
from ranking_core.leagues.rules import SeasonFormat
from ranking_core.sources.files.tabular import cells

_WORDS: dict[Stage, tuple[str, ...]] = {
    "regular": ("regular season", "league", "group", "group stage"),
    "playoff": ("playoffs", "postseason", "quarterfinal", "semifinal", "final", "finals"),
}
read_stage = cells.one_of(
    {stage: stage for stage in get_args(Stage)} | {word: stage for stage in _WORDS for word in _WORDS[stage]}
)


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
    """The playoffs begin no earlier than the last busy month, and regular games end in the month after."""
    calendar, season = league.calendar, league.season_of(day)
    is_upset = season in map(league.season_of, (*calendar.extra_months, *calendar.idle_months))
    if is_upset or not calendar.busy_months:
        return get_args(Stage)
    last_busy = max((month - calendar.first_month) % 12 for month in calendar.busy_months)
    months_later = (day.month - calendar.first_month) % 12 - last_busy
    if months_later < 0:
        return "regular", "cup_final"
    return get_args(Stage) if months_later <= 1 else ("play_in", "playoff")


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
            stages |= {game.game_id: "regular" for game in _surely_regular(league, form, games)}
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
    later = [game.game_id for game in games if game.day > last_day]
    stages: dict[str, Stage] = {game.game_id: "regular" for game in games}
    for place, game_id in enumerate(later):
        stages[game_id] = "play_in" if place < form.play_in_games else "playoff"
    return stages


def _surely_regular(league: League, form: SeasonFormat, games: list[Meeting]) -> list[Meeting]:
    """Those too early in the year for playoffs, or after which more teams play on than have a place."""
    last_days = sorted({team: game.day for game in games for team in game.teams}.values(), reverse=True)
    places = form.postseason_places * max(form.group_count, 1)
    crowded_until = last_days[places] if len(last_days) > places else date.min
    return [
        game for game in games if game.day <= crowded_until or "playoff" not in usual_stages(league, game.day)
    ]
