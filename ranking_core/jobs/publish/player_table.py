"""Finds players in the published ratings. Light to import."""

from datetime import date
from difflib import get_close_matches

from ranking_core.errors import InputError, RankingsError
from ranking_core.leagues import League
from ranking_core.leagues.players import name_key
from ranking_core.store.database import Database
from ranking_core.store.published import lookups
from ranking_core.store.published.lookups import Row


def published_players(
    database: Database, league: League, day: date | None, team: str | None = None, name: str | None = None
) -> list[Row]:
    """The table that stood on `day`, best first. A player keeps the league's rank in any part of it."""
    if league.sport != "basketball":
        raise InputError(f"{league.name} has no player ratings: only basketball leagues have them.")
    players = lookups.players(database, league, day or date.max)
    if not players:
        raise RankingsError(_why_none(database, league, day))
    as_of, whose = players[0]["as_of"], league.name
    if team is not None:
        season = league.season_of(as_of)
        teams = tuple(league.teams_in(season)) or sorted({player["team"] for player in players})
        whose = league.team_among(team, teams, season)
        players = [player for player in players if player["team"] == whose]
        if not players:
            raise RankingsError(f"{whose} has no players as of {as_of}: no box score of theirs is loaded.")
    return players if name is None else _named(database, players, name, whose)


def _named(database: Database, players: list[Row], name: str, whose: str) -> list[Row]:
    """By any part of the name, or by another spelling under which the player has been seen."""
    if not (key := name_key(name)):
        raise InputError(f"{name!r} is not a name, or a part of one.")
    spelled_so = lookups.players_named(database, key)
    if found := [p for p in players if key in name_key(p["player_name"]) or p["player_id"] in spelled_so]:
        return found
    names = {
        name_key(part): player["player_name"]
        for player in reversed(players)
        for part in (player["player_name"], *player["player_name"].split())
    }
    hint = "".join(f"; the nearest is {names[near]}" for near in get_close_matches(key, names, 1))
    raise InputError(f"{whose} has no player named {name!r} as of {players[0]['as_of']}{hint}.")


def _why_none(database: Database, league: League, day: date | None) -> str:
    if not lookups.has_player_box_scores(database, league, day or date.max):
        return (
            f"{league.name} has no player box scores{f' before {day}' if day else ''}, so nobody is rated. "
            "`rankings scrape` or `rankings import` loads them; then run `rankings rate`."
        )
    options = "" if "power" in league.methods else f" --league {league.name} --method power"
    when = f" as of {day}" if day else " yet"
    return f"{league.name} has no player ratings{when}. Run `rankings rate{options}`."
