"""How each kind of record is kept: its table, its key, and what a change to it puts out of date."""

from dataclasses import dataclass

from ranking_core.leagues import records
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


@dataclass(frozen=True)
class Table:
    name: str
    key: tuple[str, ...]
    """It begins with a date, or with an id that mostly rises with time."""
    affects: str
    """Selects, from the `changed` rows, each league and the first as-of date whose results they alter."""
    is_settled: str = "true"
    """Of a `{row}`: a row that is not settled never replaces one that is, whatever their sources."""
    fills: tuple[str, ...] = ()
    """Columns that any source may supply where the preferred one has nothing."""
    compared: tuple[str, ...] = ()
    """Columns in which a difference between two sources is recorded."""
    group: tuple[str, ...] = ()
    """Rows that share these columns come from one source and are replaced together."""


# In the order of loading: what others refer to comes first.
TABLES: dict[type[records.Record], Table] = {
    records.Game: Table(
        "games",
        ("game_id",),
        sql("from_the_game"),
        is_settled="{row}.status = 'final'",
        fills=("starts_at", "espn_event_id", "overtimes", "arena"),
        compared=("stage", "home_team", "home_score", "away_score"),
    ),
    records.BoxScore: Table(
        "box_scores",
        ("game_id", "team"),
        sql("after_the_game"),
        fills=("minutes",),
        compared=records.BOX_STATS[1:],
    ),
    records.PlayerBoxScore: Table(
        "player_box_scores", ("game_id", "player_id"), sql("after_the_game"), group=("game_id", "team")
    ),
    records.Line: Table(
        "lines",
        ("game_id",),
        sql("after_the_close"),
        is_settled="{row}.is_closing",
        compared=("home_spread", "total"),
    ),
    records.OutsideForecast: Table("outside_forecasts", ("game_id", "forecaster"), sql("after_the_game")),
    records.Future: Table(
        "futures",
        ("date", "team", "league"),
        sql("from_the_date"),
        fills=("title_odds", "win_total"),
        compared=("title_odds",),
    ),
    records.Absence: Table(
        "absences", ("date", "team", "name_key", "league"), sql("from_the_date"), group=("date", "league")
    ),
    records.Match: Table(
        "matches",
        ("game_id",),
        sql("from_the_match"),
        fills=("venue", "ground_id"),
        compared=("game_date", "result", "winner", "margin_runs", "margin_wickets"),
    ),
    records.Ground: Table("grounds", ("ground_id",), sql("nothing"), is_settled="{row}.host is not null"),
    records.Host: Table("hosts", ("game_id",), sql("from_the_hosted_match"), compared=("host",)),
}
