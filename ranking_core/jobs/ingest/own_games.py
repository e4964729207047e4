"""Loads the games of a league that has no source, where a user's files are all that is known.

No scrape will ever put such a league right, so a mended file must: it takes back what it no longer says.
"""

import logging
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.leagues import League
from ranking_core.leagues.records import Game, Reject
from ranking_core.leagues.teams import team_key
from ranking_core.store.facts import imported_games as store
from ranking_core.store.facts.loading import IMPORT, Frames, LoadSummary, load
from ranking_core.store.facts.rejects import rejects_of

log = logging.getLogger(__name__)

GAMES_SHOWN = 5


def load_own_games(
    context: Context, league: League, path: Path, frames: Frames, is_named: bool
) -> LoadSummary:
    """Call it inside a transaction. `is_named` says that the user chose the league."""
    database, file, games = context.database, str(path.resolve()), _with_result(frames[Game])
    database.lock_transaction("load")
    stored = _with_result(store.read_games(database, league, file))
    _check_league(context, league, path, games, stored, is_named)

    rejects = list[Reject]()
    for reason, is_faulty in _faults(context, league, games, stored):
        rejects += rejects_of(games[is_faulty.loc[games.index]].drop(columns=["pair", "result"]), reason)
        games = games[~is_faulty.loc[games.index]]
    placed = pd.DataFrame([(f"{path.name}, {r.reason}", r.content) for r in rejects], columns=Reject._fields)
    unread = pd.concat([frames.get(Reject), placed])
    kept = {**frames, Game: games.drop(columns=["pair", "result"]), Reject: unread}
    summary = load(database, league, kept, IMPORT, context.settings.sources, f"{path.name}, ")

    both = games.merge(stored, on="game_id", suffixes=("", "_before")).dropna(
        subset=["result", "result_before"]
    )
    _tell(path, "results that replace stored ones", both[both["result"] != both["result_before"]])
    for other_file, its_games in stored.groupby("other_file"):
        what = f"games that only {other_file} has, which stay until you mend and import that file"
        _tell(path, what, _dropped(games, its_games))
    dropped = _dropped(games, stored[stored["is_from_this_file"]])
    if summary.rejects:  # A row that was set aside may be one of these games.
        _tell(path, "games that it no longer has, which stay until none of its rows is set aside", dropped)
        store.record_file(database, league, file, [*games["game_id"], *dropped["game_id"]])
    else:
        store.record_file(database, league, file, games["game_id"].tolist())
        removed = dropped[dropped["other_file"].isna()]
        _tell(path, "games that it no longer has, which were removed", removed)
        summary.changed["games"] += store.remove_games(database, removed["game_id"].tolist())
    return summary


def _with_result(games: pd.DataFrame) -> pd.DataFrame:
    """Adds the `pair` of teams, and the `result` if there is one: the same whichever side is at home."""
    home, away = ([team_key(team) for team in games[side]] for side in ("home_team", "away_team"))
    scores = (games[side].astype("Int64").tolist() for side in ("home_score", "away_score"))
    sides = [
        sorted([(one, str(x)), (other, str(y))]) for one, other, x, y in zip(home, away, *scores, strict=True)
    ]
    pairs = pd.Series([repr([team for team, _ in pair]) for pair in sides], games.index, "str")
    results = pd.Series(list(map(repr, sides)), games.index, "str").where(games["status"] == "final")
    return games.assign(pair=pairs, result=results)


def _check_league(
    context: Context, league: League, path: Path, games: pd.DataFrame, stored: pd.DataFrame, is_named: bool
) -> None:
    """A league that takes any team fits every file, so only what is stored can rule one out."""
    if not league.takes_any_team:
        return
    results = games.dropna(subset="result")
    elsewhere = _with_result(store.read_other_leagues(context.database, league, results["game_date"].dt.date))
    elsewhere = elsewhere[elsewhere["league"].isin([other.name for other in context.settings.leagues])]
    copies = elsewhere.merge(results, on=["game_date", "result"])["league"].value_counts()
    for other, count in copies[copies > len(results) / 2].items():
        if not games["game_id"].isin(stored["game_id"]).any():
            raise InputError(
                f"{path}: {count:,} of its results are games of {other}, not of {league.name}. "
                f"To have them in both, leave {other} out of RANKINGS_LEAGUES for this import."
            )
    teams, known = ({*map(team_key, (*some["home_team"], *some["away_team"]))} for some in (games, stored))
    if known and not is_named and len(teams & known) < len(teams) / 2:
        raise InputError(
            f"{path}: {len(teams - known)} of its {len(teams)} teams have never played in {league.name}. "
            f"If the file is that league's, add --league {league.name}"
        )


def _faults(
    context: Context, league: League, games: pd.DataFrame, stored: pd.DataFrame
) -> Iterator[tuple[str, "pd.Series[bool]"]]:
    today = pd.Timestamp(context.clock.now.astimezone(league.zone).date())
    yield (
        "it has a result, but its date is in the future",
        games["result"].notna() & (games["game_date"] > today),
    )
    if league.games.doubleheaders:
        others = stored[~stored["is_from_this_file"]].set_index("game_id")["result"].dropna()
        earlier = games["game_id"].map(others)
        yield (
            "another file gave these teams another result on that date. "
            "Keep all of a day's games in one file, and mend a result in the file that gave it",
            earlier.notna() & games["result"].notna() & (earlier != games["result"]),
        )


def _dropped(games: pd.DataFrame, earlier: pd.DataFrame) -> pd.DataFrame:
    """What the file said last time and no longer does, if it is a new version of the same list.

    A file that is overwritten with other games takes nothing back, and nor does one that has only lost its
    oldest, unless they have moved to other dates.
    """
    is_kept = earlier["game_id"].isin(games["game_id"])
    has_moved = earlier["result"].isin(
        games.loc[~games["game_id"].isin(earlier["game_id"]), "result"].dropna()
    )
    is_covered = (earlier["game_date"] >= games["game_date"].min()) | has_moved
    is_new_version = 2 * (is_kept | has_moved).sum() >= is_covered.sum()
    dropped: pd.DataFrame = earlier[is_covered & ~is_kept & is_new_version]
    return dropped


def _tell(path: Path, what: str, games: pd.DataFrame) -> None:
    if len(games):
        shown = (f"{game.game_date:%F} {game.home_team} v {game.away_team}" for game in games.itertuples())
        first = "; ".join(text for text, _ in zip(shown, range(GAMES_SHOWN), strict=False))
        log.warning("%s: %s (%d): %s", path, what, len(games), first)
