"""How each kind of record is kept: its table, its key, and what a change to it puts out of date."""

from dataclasses import dataclass
from functools import cached_property

from ranking_core.leagues import records
from ranking_core.leagues.identity import FILLED
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


@dataclass(frozen=True)
class Table:
    """There is one of this name in `claims`, and one in `facts`."""

    name: str
    fields: tuple[str, ...]
    key: tuple[str, ...]
    """It begins with a date, or with an id that mostly rises with time."""
    affects: str
    """Selects, from the `changed` rows, each league and the first as-of date whose results they alter."""
    is_settled: str = "true"
    """Of a `{row}`: a row that is not settled never replaces one that is, whatever their sources."""
    is_publishable: str = "true"
    """Of a `stored` claim. One that is not waits."""
    is_standing: str = "true"
    """Of a `new` claim, where those that were taken back are kept."""
    is_removal: str = "false"
    """Of a claim: it says that there is no such thing, so where it is the best, nothing is published."""
    fills: tuple[str, ...] = ()
    """Columns that any source may supply where the preferred one has nothing."""
    fills_overrides_by: tuple[str, ...] = ()
    """An override's blanks are filled from the claims that share these columns with it."""
    compared: tuple[str, ...] = ()
    """Columns in which a difference between two sources is recorded."""
    group: tuple[str, ...] = ()
    """Rows that share these columns come from one source and are replaced together."""
    files_add_to_group: bool = False
    """A file's rows join a source's group, where otherwise only an override's do."""

    @property
    def leading(self) -> str:
        return self.key[0]

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Those beside the key."""
        return tuple(name for name in (*self.fields, "source") if name not in self.key)


# In the order of loading: what others refer to comes first.
TABLES: dict[type[records.Record], Table] = {
    records.Game: Table(
        "games",
        (*records.Game._fields, "league"),
        ("game_id",),
        sql("from_the_game"),
        is_settled="{row}.status = 'final'",
        is_standing="not new.is_unlisted and new.replaced_by is null",
        fills=FILLED,
        compared=("game_date", "stage", "home_team", "home_score", "away_score"),
    ),
    records.BoxScore: Table(
        "box_scores",
        (*records.BoxScore._fields, "league"),
        ("game_id", "team"),
        sql("after_the_game"),
        is_publishable=sql("is_played"),
        fills=("minutes",),
        compared=records.BOX_STATS[1:],
    ),
    records.PlayerBoxScore: Table(
        "player_box_scores",
        ("team", *records.BOX_STATS, "plus_minus", "league"),
        ("game_id", "player_id"),
        sql("after_the_game"),
        is_publishable=sql("is_played"),
        group=("game_id", "team"),
    ),
    records.Line: Table(
        "lines",
        (*records.Line._fields, "league"),
        ("game_id",),
        sql("after_the_close"),
        is_settled="{row}.is_closing",
        is_publishable=sql("is_imported_or_of_a_game"),
        fills_overrides_by=("game_id", "home_team", "is_closing"),
        compared=("home_spread", "total"),
    ),
    records.Quote: Table(
        "quotes",
        (*records.Quote._fields, "seen_at", "league"),
        ("game_id", "bookmaker", "slot"),
        sql("after_the_close"),
        is_publishable=sql("is_imported_or_of_a_game"),
    ),
    records.OutsideForecast: Table(
        "outside_forecasts",
        (*records.OutsideForecast._fields, "league"),
        ("game_id", "forecaster"),
        sql("after_the_game"),
    ),
    records.Future: Table(
        "futures",
        records.Future._fields,
        ("date", "team", "league"),
        sql("from_the_date"),
        fills=("title_odds", "win_total"),
        compared=("title_odds",),
    ),
    records.Absence: Table(
        "absences",
        (*records.Absence._fields, "out_until"),
        ("date", "team", "name_key", "league"),
        sql("from_the_date"),
        is_removal="status = 'available'",
        group=("date", "league"),
        files_add_to_group=True,
    ),
    records.RosterSpot: Table(
        "rosters",
        records.RosterSpot._fields,
        ("date", "team", "name_key", "league"),
        sql("from_the_date"),
        group=("date", "team", "league"),
    ),
    records.Match: Table(
        "matches",
        tuple(name for name in records.Match._fields if name != "host"),
        ("game_id",),
        sql("from_the_match"),
        is_removal="result = 'removed'",
        fills=("venue", "ground_id"),
        compared=("game_date", "result", "winner", "margin_runs", "margin_wickets"),
    ),
    records.Ground: Table(
        "grounds", records.Ground._fields, ("ground_id",), sql("nothing"), is_settled="{row}.host is not null"
    ),
    records.Host: Table(
        "hosts",
        records.Host._fields,
        ("game_id",),
        sql("from_the_hosted_match"),
        is_publishable=sql("is_a_match"),
        compared=("host",),
    ),
}
OF_A_GAME = tuple(
    TABLES[kind]
    for kind in (
        records.BoxScore,
        records.PlayerBoxScore,
        records.Line,
        records.Quote,
        records.OutsideForecast,
    )
)
