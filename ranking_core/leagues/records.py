"""What sources produce and the store loads. A table of records has one column per field.

Only a cricket match names its league. The other records are loaded for one league at a time.
"""

from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

Day = date
"""For a record in which a field has the name `date`."""
Topic = Literal["scores", "box_scores", "lines", "futures", "injuries", "rosters", "matches", "hosts"]
Stage = Literal["regular", "play_in", "playoff", "cup_final"]
Status = Literal["scheduled", "final", "postponed", "cancelled", "removed"]
"""Only a file says `removed`: that there is no such game."""
QuoteKind = Literal["opening", "current", "closing"]
CricketResult = Literal["runs", "wickets", "innings", "awarded", "tie", "draw", "no_result", "removed"]
AbsenceStatus = Literal["out", "doubtful", "questionable", "day_to_day", "probable", "available"]
"""Only an override keeps `available`, which takes a player off a source's report."""
AbsenceReason = Literal["injury", "rest", "personal", "suspension", "assignment", "trade", "coach"]
"""Illness and reconditioning are `injury`, not being with the team is `personal`, being ineligible is
`suspension`, and the G League or a two-way contract is `assignment`."""

UNDATED_TOPICS: tuple[Topic, ...] = ("futures", "injuries", "rosters")
"""A source gives only today's, so these cannot be fetched for another date, or ever again."""
OPTIONAL_TOPICS: tuple[Topic, ...] = ("rosters",)
"""Other topics tell the same a little later, so a night does not fail for want of these."""
SETTLES_AFTER = timedelta(days=3)
"""Scores are corrected, and get stuck mid-game, for about this long."""
FEWEST_ON_A_ROSTER = 8
"""A team's list of so many names is its whole roster. A shorter one tells only of those who have joined."""
UNKNOWN_BOOKMAKER = "unknown"
CRICKET_YEARS_BEFORE = 4
"""A cricket season is rated with the matches of this many years before it."""


class Game(NamedTuple):
    """A game with two scores, which are known only when it is final."""

    game_id: str
    season: int
    game_date: date
    stage: Stage
    status: Status
    home_team: str
    away_team: str
    is_neutral: bool
    home_score: int | None = None
    away_score: int | None = None
    starts_at: datetime | None = None
    espn_event_id: str | None = None
    overtimes: int | None = None
    arena: str | None = None


class BoxScore(NamedTuple):
    """One team's totals in one game."""

    game_id: str
    team: str
    minutes: float | None
    points: int
    field_goals_made: int | None
    field_goals_attempted: int | None
    threes_made: int | None
    threes_attempted: int | None
    free_throws_made: int | None
    free_throws_attempted: int | None
    offensive_rebounds: int | None
    defensive_rebounds: int | None
    assists: int | None
    steals: int | None
    blocks: int | None
    turnovers: int | None
    fouls: int | None


BOX_STATS = BoxScore._fields[2:]


class PlayerBoxScore(NamedTuple):
    """The line of one player who played. `outside_id` names its issuer, as in `espn:3112335`."""

    game_id: str
    team: str
    outside_id: str
    player_name: str
    minutes: float | None
    points: int
    field_goals_made: int | None
    field_goals_attempted: int | None
    threes_made: int | None
    threes_attempted: int | None
    free_throws_made: int | None
    free_throws_attempted: int | None
    offensive_rebounds: int | None
    defensive_rebounds: int | None
    assists: int | None
    steals: int | None
    blocks: int | None
    turnovers: int | None
    fouls: int | None
    plus_minus: int | None


class Line(NamedTuple):
    """A game's prices. `home_spread` is below zero when home is favoured; moneylines are American."""

    game_id: str
    game_date: date
    home_team: str
    away_team: str
    is_closing: bool
    home_spread: float | None
    total: float | None
    home_moneyline: int | None
    away_moneyline: int | None


class Quote(NamedTuple):
    """One bookmaker's prices for a game, written as in a `Line`. The odds on spread and total are American.

    A source that does not say when its `current` prices were quoted leaves that to the time of the fetch.
    """

    game_id: str
    game_date: date
    home_team: str
    away_team: str
    bookmaker: str
    kind: QuoteKind
    quoted_at: datetime | None
    home_spread: float | None
    total: float | None
    home_moneyline: int | None
    away_moneyline: int | None
    home_spread_odds: int | None = None
    away_spread_odds: int | None = None
    over_odds: int | None = None
    under_odds: int | None = None


class Future(NamedTuple):
    """A team's American title odds and its season win total, as priced on a date."""

    date: date
    team: str
    title_odds: int | None
    win_total: float | None = None


class Absence(NamedTuple):
    """A player on the injury report of a date."""

    date: date
    team: str
    player_name: str
    status: AbsenceStatus
    outside_id: str | None = None
    reason: AbsenceReason | None = None
    return_date: Day | None = None
    is_out_for_season: bool = False


class RosterSpot(NamedTuple):
    """A player on a team's list of a date."""

    date: date
    team: str
    player_name: str
    outside_id: str | None = None


class OutsideForecast(NamedTuple):
    game_id: str
    game_date: date
    home_team: str
    away_team: str
    forecaster: str
    home_win_probability: float


class Match(NamedTuple):
    """A finished cricket match, under Cricinfo's id. An innings win keeps its runs in `margin_runs`."""

    game_id: str
    league: str
    game_date: date
    end_date: date
    first_team: str
    second_team: str
    result: CricketResult
    winner: str | None
    margin_runs: int | None
    margin_wickets: int | None
    ground: str | None
    host: str | None = None
    venue: str | None = None
    """The ground's own name, where `ground` is its city."""
    ground_id: str | None = None
    first_team_id: str | None = None
    second_team_id: str | None = None


class CricketTeam(NamedTuple):
    """The nation behind one of Cricinfo's team ids, as read from a name in full or cut short."""

    team_id: str
    nation: str
    is_full_name: bool


class Ground(NamedTuple):
    """A cricket ground under Cricinfo's id. `host` is the team that is at home there."""

    ground_id: str
    ground: str | None
    city: str | None
    host: str | None


class Host(NamedTuple):
    """The team that is at home where a cricket match was played: a nation, or else a club."""

    game_id: str
    host: str


class Reject(NamedTuple):
    """A row that could not be read, kept so that someone can see why."""

    reason: str
    content: str


Record = (
    Game | BoxScore | PlayerBoxScore | Line | Quote | Future | Absence | RosterSpot | OutsideForecast
    | Match | CricketTeam | Ground | Host | Reject
)  # fmt: skip
