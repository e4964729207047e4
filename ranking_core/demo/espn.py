"""What ESPN would answer about the simulated basketball on the morning of `today`."""

import re
from datetime import UTC, date, datetime, time
from typing import Any

from ranking_core.demo.basketball import LEAGUE
from ranking_core.demo.basketball.box_scores import STATS
from ranking_core.demo.basketball.rosters import Player
from ranking_core.demo.basketball.schedule import CODES
from ranking_core.demo.basketball.season import BasketballSeason, SimulatedGame
from ranking_core.demo.world import World

Json = dict[str, Any]

_OPTIONS = LEAGUE.sources["espn"]
_SLUG = _OPTIONS["slug"]
SITE = f"site.api.espn.com/apis/site/v2/sports/basketball/{_SLUG}"
CORE = f"sports.core.api.espn.com/v2/sports/basketball/leagues/{_SLUG}"
_ABBREVIATIONS = {"GSW": "GS", "NOP": "NO", "NYK": "NY", "SAS": "SA", "UTA": "UTAH", "WAS": "WSH"}
SEASON_TYPES = {"regular": 2, "playoff": 3, "play_in": 5}
_SHOOTING = {
    "fieldGoalsMade-fieldGoalsAttempted": "{FGM}-{FGA}",
    "threePointFieldGoalsMade-threePointFieldGoalsAttempted": "{FG3M}-{FG3A}",
    "freeThrowsMade-freeThrowsAttempted": "{FTM}-{FTA}",
}
_COUNTS = {
    "assists": "{AST}",
    "turnovers": "{TOV}",
    "steals": "{STL}",
    "blocks": "{BLK}",
    "offensiveRebounds": "{OREB}",
    "defensiveRebounds": "{DREB}",
    "fouls": "{PF}",
}
_TEAM_CELLS = {**_SHOOTING, "totalRebounds": "{REB}", **_COUNTS, "totalTurnovers": "{TOV}"}
_PLAYER_CELLS = {
    "minutes": "{MIN}",
    "points": "{PTS}",
    **_SHOOTING,
    "rebounds": "{REB}",
    **_COUNTS,
    "plusMinus": "{PLUS_MINUS:+}",
}
_BOOKMAKER = {"id": "100", "name": "Simulated bookmaker"}


def scoreboard(world: World, today: date, dates: str = "", limit: str = "100") -> Json:
    """The games of a day (YYYYMMDD) or a month (YYYYMM)."""
    dates = dates or f"{today:%Y%m%d}"
    if not re.fullmatch(r"\d{6}(\d\d)?", dates):
        raise ValueError(dates)
    day = date(int(dates[:4]), int(dates[4:6]), int(dates[6:] or 1))
    season = world.basketball_season(day.year + (day.month >= 8))
    in_month = (game for game in season.games if game.day.month == day.month and game.listed_on <= today)
    games = sorted((game for game in in_month if len(dates) == 6 or game.day == day), key=start_of)
    events = [_event(season, game, today) for game in games[: int(limit)]]
    league = {"id": str(_OPTIONS["league_id"]), "abbreviation": LEAGUE.title, "slug": _SLUG}
    return {"leagues": [league], "events": events}


def summary(world: World, today: date, event: str) -> Json:
    season, game = _find(world, today, event)
    boxscore: Json = {"teams": []}
    for side, place, team in ((1, "away", game.away_team), (0, "home", game.home_team)):
        totals = []
        if game.day < today:
            cells = _cells(_TEAM_CELLS, season.box_scores.teams[game.number, side].tolist())
            totals = [{"name": name, "displayValue": cell} for name, cell in cells.items()]
            table = {"keys": list(_PLAYER_CELLS), "athletes": _athletes(season, game, side, team)}
            boxscore.setdefault("players", []).append({"team": _team(team), "statistics": [table]})
        boxscore["teams"].append({"team": _team(team), "homeAway": place, "statistics": totals})
    return {"boxscore": boxscore, "header": _event(season, game, today)}


def injuries(world: World, today: date) -> Json:
    season = world.basketball_season(LEAGUE.season_of(today))
    teams = [
        {
            "id": _team(team)["id"],
            "displayName": _team(team)["displayName"],
            "injuries": [_injury(player, team, today) for player in players],
        }
        for team in sorted(CODES)
        if (players := season.injured(today, team))
    ]
    report = {"timestamp": f"{today}T09:00:00Z", "status": "success", "season": {"year": season.season}}
    return report | {"injuries": teams}


def roster(world: World, today: date, espn_id: str) -> Json:
    team = LEAGUE.team_ids("espn")[espn_id]
    players = world.basketball_season(LEAGUE.season_of(today)).rosters.players[CODES.index(team)]
    athletes = [{"id": str(player.number), "displayName": player.name} for player in players]
    return {"status": "success", "athletes": athletes, "team": _team(team)}


def futures(world: World, today: date, season: str) -> Json:
    """A season's title market opens on 1 June before it."""
    if today < date(int(season) - 1, 6, 1):
        return _page([])
    teams = f"http://{CORE}/seasons/{season}/teams"
    books = [
        {"team": {"$ref": f"{teams}/{_team(team)['id']}?lang=en&region=us"}, "value": f"{odds:+}"}
        for team, odds in world.basketball_season(int(season)).title_odds(today).items()
    ]
    market = {"id": int(_OPTIONS["title_market"]), "name": f"{LEAGUE.title} - Winner", "type": "winLeague"}
    return _page([market | {"futures": [{"provider": _BOOKMAKER, "books": books}]}])


def odds(world: World, today: date, event: str) -> Json:
    """A line goes up the day before its game, and has a `close` the day after."""
    _, game = _find(world, today, event)
    if (game.day - today).days > 1:
        return _page([])
    phases = ("current", "close") if game.day < today else ("current",)
    item = {"provider": _BOOKMAKER, "spread": game.home_spread, "overUnder": game.total}
    item |= {phase: {"total": {"american": str(game.total)}} for phase in phases}
    spreads = (game.home_spread, -game.home_spread)
    for side, spread, moneyline in zip(("home", "away"), spreads, game.moneylines, strict=True):
        prices = {
            "pointSpread": {"american": f"{spread:+g}" if spread else "PK"},
            "moneyLine": {"american": "EVEN" if moneyline == 100 else f"{moneyline:+}"},
        }
        headline = {"favorite": spread < 0, "moneyLine": moneyline}
        item[f"{side}TeamOdds"] = {**headline, **dict.fromkeys(phases, prices)}
    return _page([item])


def event_id(season: BasketballSeason, game: SimulatedGame) -> str:
    return f"4{season.season}{game.number:04}"


def _find(world: World, today: date, event: str) -> tuple[BasketballSeason, SimulatedGame]:
    if not re.fullmatch(r"4[1-9]\d{7}", event):
        raise LookupError(event)
    season = world.basketball_season(int(event[1:5]))
    game = season.games[int(event[5:])]
    if game.listed_on > today:
        raise LookupError(event)
    return season, game


def _page(items: list[Json]) -> Json:
    return {"count": len(items), "pageIndex": 1, "pageSize": 25, "pageCount": len(items), "items": items}


def _team(code: str) -> Json:
    team = LEAGUE.teams[code]
    return {
        "id": str(team.ids["espn"]),
        "abbreviation": _ABBREVIATIONS.get(code, code),
        "displayName": team.name,
    }


def start_of(game: SimulatedGame) -> datetime:
    """Half past seven in the evening, roughly by the home team's clock."""
    arena = LEAGUE.teams[game.home_team].arena
    hours_west = max(round((-78 - arena.longitude) / 15), 0) if arena else 0
    return datetime.combine(game.day, time(19 + hours_west, 30), LEAGUE.zone).astimezone(UTC)


def arena_of(game: SimulatedGame) -> str:
    """Every simulated game is at the home team's own, which has an invented name."""
    return f"{LEAGUE.teams[game.home_team].nickname} Arena"


def _event(season: BasketballSeason, game: SimulatedGame, today: date) -> Json:
    is_final = game.day < today
    name, state = ("STATUS_FINAL", "post") if is_final else ("STATUS_SCHEDULED", "pre")
    common = {
        "id": event_id(season, game),
        "date": f"{start_of(game):%Y-%m-%dT%H:%MZ}",
        "status": {
            "period": (4 + game.overtimes) * is_final,
            "type": {"name": name, "state": state, "completed": is_final},
        },
    }
    sides = (("home", game.home_team, game.home_score), ("away", game.away_team, game.away_score))
    competitors = [
        {"id": _team(team)["id"], "homeAway": side, "team": _team(team), "score": str(score * is_final)}
        | ({"winner": score == max(game.home_score, game.away_score)} if is_final else {})
        for side, team, score in sides
    ]
    details = {"type": {"id": "1", "abbreviation": "STD"}, "neutralSite": False, "notes": []}
    details["venue"] = {"id": _team(game.home_team)["id"], "fullName": arena_of(game), "indoor": True}
    return {
        **common,
        "season": {"year": season.season, "type": SEASON_TYPES[game.stage]},
        "competitions": [{**common, **details, "competitors": competitors}],
    }


def _cells(layout: dict[str, str], line: list[int]) -> dict[str, str]:
    values = dict(zip(STATS, line, strict=True))
    return {key: cell.format_map(values) for key, cell in layout.items()}


def _athletes(season: BasketballSeason, game: SimulatedGame, side: int, team: str) -> list[Json]:
    lines = season.box_scores.players[game.number, side].tolist()
    injured = season.injured(game.day, team)
    roster = zip(season.rosters.players[CODES.index(team)], lines, strict=True)
    dressed = [(player, line) for player, line in roster if player not in injured]
    return [
        {
            "athlete": {"id": str(player.number), "displayName": player.name},
            "starter": place < 5,
            "didNotPlay": not line[0],
            "reason": "COACH'S DECISION",
            "stats": list(_cells(_PLAYER_CELLS, line).values()) if line[0] else [],
        }
        for place, (player, line) in enumerate(dressed)
    ]


def _injury(player: Player, team: str, today: date) -> Json:
    card = f"https://www.espn.com/{_SLUG}/player/_/id/{player.number}/simulated-player"
    links = [{"rel": ["playercard", "desktop", "athlete"], "href": card}]
    return {
        "status": "Out",
        "date": f"{today}T09:00Z",
        "type": {"name": "INJURY_STATUS_OUT"},
        "athlete": {"displayName": player.name, "team": _team(team), "links": links},
    }
