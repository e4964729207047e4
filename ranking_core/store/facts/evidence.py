"""Reads what the methods may know, in the shape that `leagues.evidence` describes."""

from datetime import date

import pandas as pd

from ranking_core.leagues import League, shipped
from ranking_core.leagues.cricket.nations import UNRANKED
from ranking_core.leagues.evidence import Evidence
from ranking_core.leagues.records import BOX_STATS, CRICKET_YEARS_BEFORE
from ranking_core.store.database import Database
from ranking_core.store.frames import read_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def stored_seasons(database: Database, league: League) -> range:
    """From the first to the last season of which anything is stored."""
    query = sql("span_of_matches" if league.sport == "cricket" else "span_of_games")
    [(first, last)] = database.rows(query, {"league": league.name, "family": list(league.family)})
    return range(league.season_of(first), league.season_of(last) + 1) if first else range(0)


def first_own_season(database: Database, league: League) -> int | None:
    """A cricket league has nothing to publish before its own first match, however old its family is."""
    first = database.value(sql("first_match_day"), {"league": league.name})
    return league.season_of(first) if first else None


def read_evidence(
    database: Database,
    league: League,
    season: int,
    since: date | None = None,
    teams: tuple[str, ...] | None = None,
) -> Evidence:
    """A season's evidence; or, where they are given, that from `since` on and among `teams` alone."""
    read = _read_matches if league.sport == "cricket" else _read_games
    return read(database, league, season, since, teams)


def _read_matches(
    database: Database, league: League, season: int, since: date | None, teams: tuple[str, ...] | None
) -> Evidence:
    span = {
        "first": since or league.first_day(season - CRICKET_YEARS_BEFORE),
        "last": league.last_day(season),
    }
    sides = {"family": list(league.family), "unranked": list(UNRANKED), "teams": teams and list(teams)}
    matches = read_frame(database, sql("matches"), span | sides)
    formats = {name: shipped().get(name, league).format for name in league.family}
    matches["format"] = matches["league"].map(formats).astype("str")
    teams = teams or tuple(sorted({*_sides_of(matches), *league.teams_in(season)}))
    return Evidence(league, season, teams, _numbered(matches, teams, "home", "away"))


def _read_games(
    database: Database, league: League, season: int, since: date | None, teams: tuple[str, ...] | None
) -> Evidence:
    teams = teams or tuple(league.teams_in(season))
    span = {
        "league": league.name,
        "first": since or league.first_day(season),
        "last": league.last_day(season),
    }
    games = read_frame(database, sql("games"), span | {"teams": list(teams) or None})
    last_teams = _last_teams(database, league, season) if league.takes_any_team and not since else frozenset()
    teams = teams or tuple(sorted(_sides_of(games) | last_teams))
    values = span | {"teams": list(teams)}
    players = read_frame(database, sql("player_games"), values)
    players = players.astype(dict.fromkeys((*BOX_STATS, "plus_minus"), float))
    played = pd.Index(games["game_id"][games["counts_from"].notna()])
    players["game"] = played.get_indexer(pd.Index(players["game"]))
    return Evidence(
        league,
        season,
        teams,
        games=_numbered(games, teams, "home", "away"),
        futures=_numbered(read_frame(database, sql("futures"), values), teams, "team"),
        absences=_numbered(read_frame(database, sql("absences"), values), teams, "team"),
        player_games=_numbered(players[players["game"] >= 0].reset_index(drop=True), teams, "team"),
        rosters=_numbered(read_frame(database, sql("rosters"), values), teams, "team"),
        last_teams=last_teams,
    )


def _last_teams(database: Database, league: League, season: int) -> frozenset[str]:
    span = {"first": league.first_day(season - 1), "last": league.last_day(season - 1)}
    return frozenset(database.column(sql("teams_of_span"), span | {"league": league.name}))


def _sides_of(games: pd.DataFrame) -> set[str]:
    return {*games["home"].unique(), *games["away"].unique()}


def _numbered(frame: pd.DataFrame, teams: tuple[str, ...], *columns: str) -> pd.DataFrame:
    index = pd.Index(teams, dtype="str")
    return frame.assign(**{column: index.get_indexer(pd.Index(frame[column])) for column in columns})
