"""Ordinary mistakes: in replies that are otherwise whole, as changes for `faults.on`, and in users' files."""

import json
import re
from copy import deepcopy
from datetime import datetime, timedelta

from ranking_core.demo import Reply


def edited(change):
    def edit(reply):
        if reply.status != 200:
            return reply
        content = json.loads(reply.body)
        change(content)
        return Reply(body=json.dumps(content).encode())

    return edit


def is_final(event):
    return event["competitions"][0]["status"]["type"]["completed"]


def to_results(change, count=1):
    """Lets `change` edit the last few results of a scoreboard."""

    def edit(content):
        for event in list(filter(is_final, content["events"]))[-count:]:
            change(event, event["competitions"][0]["competitors"], content["events"])

    return edited(edit)


def _shift(event, days):
    event["date"] = f"{datetime.fromisoformat(event['date']) + timedelta(days=days):%Y-%m-%dT%H:%MZ}"


def _swap(sides, key):
    sides[0][key], sides[1][key] = sides[1][key], sides[0][key]


def a_day_late(count=1):
    return to_results(lambda event, _sides, _events: _shift(event, 1), count)


def scores_swapped(count=1):
    return to_results(lambda _event, sides, _events: _swap(sides, "score"), count)


def sides_reversed(count=500):
    return to_results(lambda _event, sides, _events: _swap(sides, "homeAway"), count)


def results_dropped(count=1):
    return to_results(lambda event, _sides, events: events.remove(event), count)


def _cancel(event, _sides, _events):
    event["competitions"][0]["status"] = {
        "period": 0,
        "type": {"name": "STATUS_CANCELED", "completed": False},
    }


called_cancelled = to_results(_cancel)


def listed_twice():
    def repeat(event, _sides, events):
        events.append(deepcopy(event) | {"id": "7"})
        _shift(events[-1], -1)

    return to_results(repeat)


@edited
def result_in_the_future(content):
    for event in [event for event in content["events"] if not is_final(event)][-1:]:
        competition = event["competitions"][0]
        competition["status"] = {"period": 4, "type": {"name": "STATUS_FINAL", "completed": True}}
        for side, score in zip(competition["competitors"], ("101", "99"), strict=True):
            side["score"] = score


@edited
def no_events(content):
    content["events"] = []


@edited
def no_players(content):
    content["boxscore"].pop("players", None)


def _lineups(content):
    return [table["statistics"][0] for table in content["boxscore"].get("players", [])]


@edited
def starters_marked_as_not_playing(content):
    for lineup in _lineups(content)[:1]:
        for athlete in lineup["athletes"][:3]:
            athlete["didNotPlay"] = True


@edited
def no_minutes(content):
    for lineup in _lineups(content):
        for athlete in lineup["athletes"]:
            if athlete["stats"]:
                athlete["stats"][lineup["keys"].index("minutes")] = "0"


@edited
def players_under_both_teams(content):
    if lineups := _lineups(content):
        lineups[0]["athletes"] += lineups[1]["athletes"]


MATCH_ROW = re.compile(rb'<tr class="data1"(?:(?!Live).)*?</tr>', re.S)


def to_matches(change):
    """Lets `change` turn the rows of a year's finished matches into others."""

    def edit(reply):
        rows = [row for row in MATCH_ROW.findall(reply.body) if row.count(b"<tr") == 1]
        body = reply.body
        for row, new_row in zip(rows, change(rows), strict=True):
            body = body.replace(row, new_row)
        return Reply(reply.status, body, reply.headers)

    return edit


def empty_year(_reply):
    note = b'<tr class="note"><td>No records found</td></tr>'
    return Reply(body=b'<html><table class="engineTable">%b</table></html>' % note)


invented_match = to_matches(
    lambda rows: [*rows[:-1], *(row + re.sub(rb"match/(\d+)", rb"match/9\1", row) for row in rows[-1:])]
)
match_dropped = to_matches(lambda rows: [*rows[:-1], *(b"" for _ in rows[-1:])])

COLUMNS = "date,home_team,away_team,stage,home_score,away_score"


def games_file(path, games, header=COLUMNS):
    path.write_text("\n".join([header, *(",".join(map(str, game)).replace("None", "") for game in games)]))
    return path


def stored_games(rows, first, last):
    """As `games_file` takes them. `rows` runs a query."""
    query = """
        select game_date, home_team, away_team, stage, home_score, away_score from rankings.games
        where league = 'nba' and game_date between %(first)s and %(last)s and status <> 'postponed'
        order by game_id
    """
    return [tuple(row) for row in rows(query, first=first, last=last)]


def shifted(games, days):
    return [(day + timedelta(days=days), *rest) for day, *rest in games]


def with_sides_reversed(games):
    return [(day, away, home, stage, theirs, ours) for day, home, away, stage, ours, theirs in games]


def with_scores_swapped(games):
    return [(*game, theirs, ours) for *game, ours, theirs in games]


def as_schedule(games):
    return [(*game, None, None) for *game, _, _ in games]
