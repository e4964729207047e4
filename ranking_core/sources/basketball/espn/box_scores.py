"""A game's summary: team and player box scores. Its injuries are today's, not the game's, and are ignored."""

from collections.abc import Iterator, Mapping
from typing import Any

from ranking_core.errors import SourceError
from ranking_core.leagues import League
from ranking_core.leagues.records import BoxScore, PlayerBoxScore, Reject
from ranking_core.sources.basketball.espn.site import check_league, site_address, team_of, uid_of
from ranking_core.sources.basketball.lineups import has_figures, mend_lineups, minutes_of
from ranking_core.sources.entries import read_entries
from ranking_core.sources.feed import Feed, Page, ScrapeWindow
from ranking_core.sources.http.json_replies import json_reply

# In the order of the records' fields. ESPN has reordered its columns before, so they are read by key.
SHOTS = (
    "fieldGoalsMade-fieldGoalsAttempted",
    "threePointFieldGoalsMade-threePointFieldGoalsAttempted",
    "freeThrowsMade-freeThrowsAttempted",
)
COUNTS = ("offensiveRebounds", "defensiveRebounds", "assists", "steals", "blocks", "turnovers", "fouls")
MOST_MINUTES_SHORT = 12


def plan(window: ScrapeWindow) -> Iterator[Page]:
    for game in window.games:
        if game.espn_event_id:
            url = f"{site_address(window.league)}/summary?event={game.espn_event_id}"
            yield Page(url, game.game_date, {"game_id": game.game_id})


def parse(body: bytes, page: Page, league: League) -> Iterator[BoxScore | PlayerBoxScore | Reject]:
    summary, game_id = json_reply(body), page.context["game_id"]
    header = summary["header"]
    check_league([header.get("uid"), uid_of(header.get("league", {}))], league)
    competition = header["competitions"][0]
    if not competition["status"]["type"]["completed"]:
        return
    scores = {team_of(side["team"]["id"], league): int(side["score"]) for side in competition["competitors"]}
    if not all(f"-{team}-" in f"{game_id}-" for team in scores):
        raise SourceError(f"it tells of {' and '.join(scores)}, not of game {game_id}")
    athletes = [
        (team_of(table["team"]["id"], league), group["keys"], entry)
        for table in summary["boxscore"].get("players", [])
        for group in table["statistics"]
        for entry in group["athletes"]
    ]
    players, rejects = read_entries(athletes, lambda athlete: _player_line(game_id, *athlete))
    lineups, unplaced = mend_lineups(players, scores, league)
    yield from (line for team in dict.fromkeys(line.team for line in players) for line in lineups[team])
    yield from (*rejects, *unplaced)
    lengths = {team: _team_minutes(lineup, scores[team], league) for team, lineup in lineups.items()}
    for side in summary["boxscore"]["teams"]:
        team = team_of(side["team"]["id"], league)
        cells = {statistic["name"]: statistic["displayValue"] for statistic in side["statistics"]}
        if not cells or cells[SHOTS[0]] in ("0-0", "--", "-----"):
            yield Reject("the box score is empty", f"{game_id} {team}")
            continue
        # A side that lacks a player who did not score can seem to have played an overtime less.
        minutes = None if rejects or unplaced or not lengths[team] else max(filter(None, lengths.values()))
        yield BoxScore(
            game_id, team, minutes, scores[team], *_counts(cells | {"turnovers": cells["totalTurnovers"]})
        )


def _team_minutes(lineup: list[PlayerBoxScore], score: int, league: League) -> int | None:
    """The summary gives none, but a whole lineup's rounded minutes show how many overtimes there were."""
    regulation, overtime = league.games.team_minutes, league.games.team_overtime_minutes
    played = minutes_of(lineup)
    is_whole = sum(line.points for line in lineup) == score and all(
        line.minutes is not None for line in lineup
    )
    if not is_whole or played <= regulation - MOST_MINUTES_SHORT:
        return None
    return regulation + overtime * round((played - regulation) / overtime)


def _player_line(game_id: str, team: str, keys: list[str], entry: Mapping[str, Any]) -> PlayerBoxScore | None:
    if entry["didNotPlay"] or not entry["stats"]:
        return None
    cells, athlete = dict(zip(keys, entry["stats"], strict=True)), entry["athlete"]
    minutes, points = _number(cells["minutes"]), _number(cells["points"])
    if points is None:
        return None
    who = (f"espn:{athlete['id']}", " ".join(athlete["displayName"].split()))
    numbers: list[Any] = [minutes, points, *_counts(cells), _number(cells["plusMinus"])]
    line = PlayerBoxScore(game_id, team, *who, *numbers)
    return line if minutes is not None or has_figures(line) else None


def _counts(cells: Mapping[str, str]) -> list[int | None]:
    made_and_tried = [_number(part) for key in SHOTS for part in cells[key].split("-", maxsplit=1)]
    return made_and_tried + [_number(cells[key]) for key in COUNTS]


def _number(cell: str) -> int | None:
    """Dashes stand for a number that is not known."""
    return round(float(cell)) if cell.strip("- ") else None


FEED = Feed("box_scores", plan, parse)
