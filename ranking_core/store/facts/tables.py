"""How each kind of record is kept: its table, its key, and what a change to it puts out of date."""

from dataclasses import dataclass

from ranking_core.leagues import records

# An NBA game's id begins with its date.
_AFTER_THE_GAME = "select 'nba', left(min(game_id), 10)::date + 1 from changed"
_ON_THE_DATE = "select 'nba', min(date) from changed"
# Reads the match as it was too, in case its date was corrected.
_FROM_THE_MATCH = """
    select m.league, min(m.game_date)
    from (
        select game_id, league, game_date from facts.matches {new_rows}
    ) as m
    where m.game_id in (select game_id from changed)
    group by m.league
"""
_MINUTES_FROM_OVERTIMES = """
    update staged set minutes = 240 + 25 * g.overtimes
    from facts.nba_games as g
    where g.game_id = staged.game_id and staged.minutes is null
"""


@dataclass(frozen=True)
class Table:
    name: str
    key: tuple[str, ...]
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
    derives: str = ""
    """Completes the `staged` rows from what else is stored."""


# In the order of loading: what others refer to comes first.
TABLES: dict[type[records.Record], Table] = {
    records.Game: Table(
        "nba_games",
        ("game_id",),
        "select 'nba', min(game_date) from changed",
        is_settled="{row}.status = 'final'",
        fills=("starts_at", "espn_event_id", "overtimes"),
        compared=("stage", "home_team", "home_score", "away_score"),
    ),
    records.BoxScore: Table(
        "box_scores",
        ("game_id", "team"),
        _AFTER_THE_GAME,
        fills=("minutes",),
        compared=records.BOX_STATS[1:],
        derives=_MINUTES_FROM_OVERTIMES,
    ),
    records.PlayerBoxScore: Table(
        "player_box_scores", ("game_id", "player_id"), _AFTER_THE_GAME, group=("game_id", "team")
    ),
    records.Line: Table(
        "lines",
        ("game_id",),
        f"{_AFTER_THE_GAME} where is_closing",
        is_settled="{row}.is_closing",
        compared=("home_spread", "total"),
    ),
    records.OutsideForecast: Table("outside_forecasts", ("game_id", "forecaster"), _AFTER_THE_GAME),
    records.Future: Table(
        "futures", ("date", "team"), _ON_THE_DATE, fills=("title_odds", "win_total"), compared=("title_odds",)
    ),
    records.Absence: Table("absences", ("date", "team", "name_key"), _ON_THE_DATE, group=("date",)),
    records.Match: Table(
        "matches",
        ("game_id",),
        _FROM_THE_MATCH.format(new_rows="union all select game_id, league, game_date from changed"),
        fills=("venue", "ground_id"),
        compared=("game_date", "result", "winner", "margin_runs", "margin_wickets"),
    ),
    # A ground alters results only through the hosts that are inferred from it.
    records.Ground: Table(
        "grounds", ("ground_id",), "select null::text, null::date", is_settled="{row}.host is not null"
    ),
    records.Host: Table("hosts", ("game_id",), _FROM_THE_MATCH.format(new_rows=""), compared=("host",)),
}
