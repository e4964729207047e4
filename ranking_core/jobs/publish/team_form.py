"""What stands beside a ranking: each team's record, its week, and who is out. Light to import."""

from collections import defaultdict
from datetime import date

from ranking_core.leagues import League
from ranking_core.store.database import Database
from ranking_core.store.published import lookups
from ranking_core.store.published.lookups import Row

NO_GAMES = {"wins": 0, "losses": 0, "draws": 0, "week": None, "week_results": None}
# A team's line names few players: those in real doubt whose absence is expected to cost it most.
MOST_NAMED = 3
LEAST_COST_POINTS = 0.5
LIKELY_TO_PLAY = 0.8


def with_form(
    database: Database, league: League, ranking: list[Row], first: date | None = None, is_closed: bool = False
) -> list[Row]:
    """As of the ranking's date. Only the games from `first` on count, and if `is_closed`, among its teams."""
    day, teams = ranking[0]["as_of"], [row["team"] for row in ranking] if is_closed else None
    form = {row["team"]: row for row in lookups.form(database, league, day, first, teams)}
    out = _who_is_out(lookups.players(database, league, day)) if league.sport == "basketball" else {}
    return [row | NO_GAMES | form.get(row["team"], {}) | {"out": out.get(row["team"])} for row in ranking]


def _who_is_out(players: list[Row]) -> dict[str, str]:
    """By team, the most missed first."""
    in_doubt = (
        player for player in players if player["status"] and player["play_probability"] < LIKELY_TO_PLAY
    )
    named = defaultdict(list)
    for player in sorted(in_doubt, key=_cost, reverse=True):
        if _cost(player) >= LEAST_COST_POINTS:
            named[player["team"]].append(f"{player['player_name']} ({_outlook(player)})")
    return {team: ", ".join(names[:MOST_NAMED]) for team, names in named.items()}


def _cost(player: Row) -> float:
    return float(player["value_points"] * (1 - player["play_probability"]))


def _outlook(player: Row) -> str:
    if player["is_out_for_season"]:
        return "season"
    if back := player["return_date"]:
        return f"back {back.day} {back:%b}"
    return str(player["status"]).replace("_", " ")
