"""Loads a file that has games. A new version of it takes back what only the last one said."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import pandas as pd

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.leagues import League
from ranking_core.leagues.records import Game, Reject
from ranking_core.leagues.teams import team_key
from ranking_core.store.claims import imports as store
from ranking_core.store.claims.origin import IMPORT, Origin
from ranking_core.store.facts.loading import Frames, LoadSummary, load
from ranking_core.store.facts.rejects import rejects_of

GAMES_SHOWN = 5
ONE_DAY = timedelta(days=1)


def load_with_games(
    context: Context, league: League, path: Path, frames: Frames, origin: Origin
) -> LoadSummary:
    """Call it inside a transaction. The summary's notices say what became of stored games."""
    database, file, games = context.database, str(path.resolve()), _with_result(frames[Game])
    span = games["game_date"].min().date() - ONE_DAY, games["game_date"].max().date() + ONE_DAY
    claims = _with_result(store.read_file_claims(database, league, file, *span))
    earlier = claims[(claims["path"] == file) & (claims["import_id"] < origin.import_id)]
    others = claims[claims["path"] != file]
    before = _with_result(store.read_games(database, league, *span))

    if league.games.doubleheaders:
        frames, games = _without_second_games(frames, games, others, path)
    summary = load(database, league, frames, origin, context.preference)

    dropped = _dropped(games, earlier)
    if summary.rejects:  # A row that was set aside may be one of these games.
        summary.notices += _tell(
            "games that it no longer has, which stay until none of its rows is set aside", dropped
        )
    elif len(earlier):
        replaced = {*games["game_id"], *dropped["game_id"]}
        summary.changed["games"] += store.replace_games(
            database, league, origin.import_id, replaced, context.preference
        )
    if len(before) or len(earlier):
        own = store.read_file_claims(database, league, file, *span)
        after = store.read_games(
            database, league, min(span[0], *dropped["game_date"].dt.date, date.max), date.max
        )
        summary.notices += _changes(
            own[own["import_id"] == origin.import_id], before, dropped, _with_result(after)
        )
    for other_file, its_games in others.groupby("path") if not league.topics else ():
        what = f"games that only {other_file} has, which stay until you undo that import"
        summary.notices += _tell(what, _dropped(games, its_games))
    return summary


def _changes(
    own: pd.DataFrame, before: pd.DataFrame, dropped: pd.DataFrame, after: pd.DataFrame
) -> Iterator[str]:
    yield from _tell(
        "games that were recognised as stored ones of another date", own[own["game_id"] != own["known_as"]]
    )
    both = before.dropna(subset="result").merge(after, on="game_id", suffixes=("_before", ""))
    yield from _tell("results that replace stored ones", both[both["result"] != both["result_before"]])
    pairs = before.merge(after, on=["game_date", "result"], suffixes=("_before", "")).dropna(subset="result")
    yield from _tell(
        "results whose home team it changes", pairs[pairs["home_team"] != pairs["home_team_before"]]
    )
    told = _with_result(own).dropna(subset="result")[["known_as", "result"]]
    kept = after[after["source"] != IMPORT].merge(
        told, left_on="game_id", right_on="known_as", suffixes=("", "_told")
    )
    what = "results that differ from a source's, which stays unless you add --override"
    yield from _tell(what, kept[kept["result"] != kept["result_told"]])
    standing = own[(own["status"] == "removed") & own["known_as"].isin(after["game_id"])]
    yield from _tell("games that it removes, which stay unless you add --override", standing)
    gone = pd.concat([before, dropped]).drop_duplicates("game_id")
    yield from _tell(
        "games that were removed, or moved to another date", gone[~gone["game_id"].isin(after["game_id"])]
    )


def _with_result(games: pd.DataFrame) -> pd.DataFrame:
    """Adds the `result` if there is one: the same whichever side is at home."""
    home, away = (
        games[f"{side}_team"].astype("category").map(team_key).astype("str")
        + " "
        + games[f"{side}_score"].astype("Int64").astype("str")
        for side in ("home", "away")
    )
    results = (home + ", " + away).where(home < away, away + ", " + home)
    return games.assign(result=results.where(games["status"] == "final"))


def check_is_of_league(
    context: Context, league: League, path: Path, games: pd.DataFrame, is_named: bool
) -> None:
    """A league that takes any team fits every file, so only what is stored can rule one out."""
    stored, results = (
        store.read_games(context.database, league, date.min, date.max),
        _with_result(games).dropna(subset="result"),
    )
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


def _without_second_games(
    frames: Frames, games: pd.DataFrame, others: pd.DataFrame, path: Path
) -> tuple[Frames, pd.DataFrame]:
    """Across files, a doubleheader's second game cannot be told from a correction of its first."""
    earlier = games["game_id"].map(others.dropna(subset="result").groupby("game_id")["result"].last())
    is_second = earlier.notna() & games["result"].notna() & (earlier != games["result"])
    reason = (
        "another file gave these teams another result on that date. "
        "Keep all of a day's games in one file, and mend a result in the file that gave it"
    )
    rejects = [(f"{path.name}, {r.reason}", r.content) for r in rejects_of(frames[Game][is_second], reason)]
    unread = pd.concat([frames.get(Reject), pd.DataFrame(rejects, columns=Reject._fields)])
    return {**frames, Game: frames[Game][~is_second], Reject: unread}, games[~is_second]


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


def _tell(what: str, games: pd.DataFrame) -> list[str]:
    shown = (f"{g.game_date:%F} {g.home_team} v {g.away_team}" for g in games.head(GAMES_SHOWN).itertuples())
    return [f"{what} ({len(games)}): {'; '.join(shown)}"] if len(games) else []
