"""A game's summary: team and player box scores. Its injuries are today's, not the game's, and are ignored."""

from collections.abc import Iterator, Mapping
from typing import Any

from ranking_core.errors import SourceError
from ranking_core.leagues.records import BoxScore, PlayerBoxScore, Reject
from ranking_core.sources.espn.site import SITE, TEAM_BY_ID
from ranking_core.sources.feed import Feed, Need, Page
from ranking_core.sources.replies import json_reply

# In the order of the records' fields. ESPN has reordered its columns before, so they are read by key.
SHOTS = (
    "fieldGoalsMade-fieldGoalsAttempted",
    "threePointFieldGoalsMade-threePointFieldGoalsAttempted",
    "freeThrowsMade-freeThrowsAttempted",
)
COUNTS = ("offensiveRebounds", "defensiveRebounds", "assists", "steals", "blocks", "turnovers", "fouls")


def plan(need: Need) -> Iterator[Page]:
    for game in need.games:
        if game.espn_event_id:
            yield Page(
                f"{SITE}/summary?event={game.espn_event_id}", game.game_date, {"game_id": game.game_id}
            )


def parse(body: bytes, page: Page) -> Iterator[BoxScore | PlayerBoxScore | Reject]:
    summary, game_id = json_reply(body), page.context["game_id"]
    competition = summary["header"]["competitions"][0]
    if not competition["status"]["type"]["completed"]:
        return
    scores = {TEAM_BY_ID[side["team"]["id"]]: int(side["score"]) for side in competition["competitors"]}
    if not all(team in game_id for team in scores):
        raise SourceError(f"it tells of {' and '.join(scores)}, not of game {game_id}")
    players = [
        line for table in summary["boxscore"].get("players", []) for line in _player_lines(game_id, table)
    ]
    yield from players
    for side in summary["boxscore"]["teams"]:
        team = TEAM_BY_ID[side["team"]["id"]]
        cells = {statistic["name"]: statistic["displayValue"] for statistic in side["statistics"]}
        if not cells or cells[SHOTS[0]] in ("0-0", "--", "-----"):
            yield Reject("the box score is empty", f"{game_id} {team}")
            continue
        # The summary gives no team minutes, but each overtime adds 25 to the players' rounded ones.
        played = sum(line.minutes or 0 for line in players if line.team == team)
        minutes = 240 + 25 * round((played - 240) / 25) if played > 228 else None
        yield BoxScore(
            game_id, team, minutes, scores[team], *_counts(cells | {"turnovers": cells["totalTurnovers"]})
        )


def _player_lines(game_id: str, table: Mapping[str, Any]) -> Iterator[PlayerBoxScore]:
    team = TEAM_BY_ID[table["team"]["id"]]
    for group in table["statistics"]:
        for entry in group["athletes"]:
            if entry["didNotPlay"] or not entry["stats"]:
                continue
            cells, athlete = dict(zip(group["keys"], entry["stats"], strict=True)), entry["athlete"]
            minutes, points = _number(cells["minutes"]), _number(cells["points"])
            if minutes is not None and points is not None:
                who = (f"espn:{athlete['id']}", athlete["displayName"])
                numbers: list[Any] = [minutes, points, *_counts(cells), _number(cells["plusMinus"])]
                yield PlayerBoxScore(game_id, team, *who, *numbers)


def _counts(cells: Mapping[str, str]) -> list[int | None]:
    made_and_tried = [_number(part) for key in SHOTS for part in cells[key].split("-", maxsplit=1)]
    return made_and_tried + [_number(cells[key]) for key in COUNTS]


def _number(cell: str) -> int | None:
    """Dashes stand for a number that is not known."""
    return round(float(cell)) if cell.strip("- ") else None


FEED = Feed("box_scores", plan, parse)
