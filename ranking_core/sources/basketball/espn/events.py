"""A game as ESPN lists it, on its scoreboard and in sportsdataverse's copy of that."""

from typing import NamedTuple

from ranking_core.errors import InputError
from ranking_core.leagues import League
from ranking_core.leagues.records import Game, Stage, Status
from ranking_core.sources.basketball.espn.dates import local_date, start_time
from ranking_core.sources.basketball.espn.site import team_of

STAGES: dict[int, Stage] = {2: "regular", 3: "playoff", 5: "play_in"}
PRESEASON, OFF_SEASON = 1, 4
CALLED_OFF: dict[str, Status] = {"STATUS_POSTPONED": "postponed", "STATUS_CANCELED": "cancelled"}
QUARTERS = 4


class Side(NamedTuple):
    team_id: str | int | None
    score: str | int | None

    @property
    def is_unset(self) -> bool:
        return self.team_id is None or int(self.team_id) <= 0


def stage_of(season_type: int, kind: str | None) -> Stage | None:
    """None for a game that does not count. All-Star games and the Cup final come as regular-season games."""
    if season_type in (PRESEASON, OFF_SEASON) or kind == "ALLSTAR":
        return None
    if season_type not in STAGES:
        raise InputError(f"{season_type} is not a known part of the season")
    return "cup_final" if kind == "CC" else STAGES[season_type]


def game_of(
    league: League,
    *,
    event_id: str | int,
    start: str,
    is_time_known: bool,
    stage: Stage,
    status_name: str,
    is_completed: bool,
    periods: float | None,
    is_neutral: bool,
    home: Side,
    away: Side,
    arena: str | None = None,
    country: str | None = None,
) -> Game | None:
    """None for a game to come whose teams are not known yet."""
    status = CALLED_OFF.get(status_name, "final" if is_completed else "scheduled")
    is_final = status == "final"
    if not is_final and (home.is_unset or away.is_unset):
        return None
    home_team, away_team = team_of(home.team_id or "", league), team_of(away.team_id or "", league)
    starts_at, arena = start_time(start), " ".join((arena or "").split()) or None
    # A finished game is dated as in the archive's box scores, which do not say whether a time is known.
    day = local_date(starts_at, league, is_placeholder=not is_time_known and not is_final)
    is_abroad = league.arenas.is_abroad(country or "", home_team)
    return Game(
        game_id=league.game_id(day, home_team, away_team),
        season=league.season_of(day),
        game_date=day,
        stage=stage,
        status=status,
        home_team=home_team,
        away_team=away_team,
        is_neutral=is_neutral or is_abroad or league.is_neutral_by_rule(day, stage, arena),
        home_score=int(home.score or 0) if is_final else None,
        away_score=int(away.score or 0) if is_final else None,
        starts_at=starts_at if is_time_known else None,
        espn_event_id=str(int(event_id)),
        overtimes=int(periods) - QUARTERS if is_final and periods and periods >= QUARTERS else None,
        arena=arena,
    )


def without_repeats(games: list[Game]) -> list[Game]:
    """ESPN has listed one finished game as two events. The lower id stands, in whichever order they come."""
    finals: dict[tuple[object, ...], Game] = {}
    for game in sorted(games, key=lambda game: int(game.espn_event_id or 0)):
        finals.setdefault(_result(game), game)
    return [game for game in games if game.status != "final" or finals[_result(game)] is game]


def _result(game: Game) -> tuple[object, ...]:
    return game.game_id, game.home_team, game.home_score, game.away_score
