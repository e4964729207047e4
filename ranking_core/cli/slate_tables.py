"""The slate and the ledger, as tables that fit a terminal."""

from collections.abc import Sequence
from itertools import groupby

from ranking_core.cli.arguments import OutputFormat
from ranking_core.cli.output import Row, print_rows
from ranking_core.leagues import League
from ranking_core.prices import price_age

# By title, and then by heading: the slate's column, and its format.
TABLES = {
    "Games": {
        "date": ("game_date", ""),
        "time": ("time", ""),
        "home win": ("home_win_probability", ".1%"),
        "fair": ("home_moneyline", "+d"),
        "market": ("market_home_moneyline", "+d"),
        "edge": ("moneyline_edge", "+z.1%"),
        "importance": ("importance", "z.3f"),
        "bookmaker": ("priced_by", ""),
        "price": ("age", ""),
    },
    "The home team's spread": {
        "ours": ("home_spread", "+z.1f"),
        "market": ("market_home_spread", "+z.1f"),
        "move": ("spread_move", "+z.1f"),
        "edge": ("spread_edge", "+z.1f"),
        "cover": ("home_cover_probability", ".1%"),
        "push": ("spread_push_probability", ".1%"),
        "tempered": ("tempered_home_cover_probability", ".1%"),
    },
    "The total": {
        "ours": ("total", ".1f"),
        "market": ("market_total", ".1f"),
        "move": ("total_move", "+z.1f"),
        "edge": ("total_edge", "+z.1f"),
        "over": ("over_probability", ".1%"),
        "push": ("total_push_probability", ".1%"),
        "tempered": ("tempered_over_probability", ".1%"),
    },
}
LEGEND = (
    "An edge above zero backs the home team, or the over. Cover and over hold if our forecast is right.\n"
    "Tempered is that chance as earlier results have borne out: at -110, it takes 52.4% to break even."
)
PRICES = {
    "quote": "at the last quote before tip-off",
    "opening": "from before the line opened, at the opening line",
    "closing": "at the closing line",
}
LEDGER_STYLES = {
    "market": "",
    "edge from": "",
    "bets": ",",
    "won": ".1%",
    "profit": "+,.1f",
    "return": "",
    "closing-line value": "",
}


def print_slate(league: League, games: Sequence[Row]) -> None:
    described = [_described(league, game) for game in games]
    for number, (title, columns) in enumerate(TABLES.items()):
        rows = [
            {"game": game["game"]} | {h: game[name] for h, (name, _) in columns.items()} for game in described
        ]
        styles = {"game": ""} | {heading: style for heading, (_, style) in columns.items()}
        heading = f"{league.title}: the slate of {games[0]['date']}, by {games[0]['method']}"
        if any(row[name] is not None for row in rows for name in columns):
            print_rows(rows, OutputFormat.TABLE, f"\n{title}" if number else heading, styles)
    first_games = sorted(games, key=lambda game: game["game_date"], reverse=True)
    out = {game[f"{side}_team"]: game[f"{side}_out"] for game in first_games for side in ("home", "away")}
    missing = [{"team": team, "players": players} for team, players in sorted(out.items()) if players]
    print_rows(missing, OutputFormat.TABLE, "\nWho is out, or in doubt")
    if any(game["spread_edge"] is not None or game["total_edge"] is not None for game in games):
        print(f"\n{LEGEND}")


def _described(league: League, game: Row) -> Row:
    return {
        **game,
        "game": f"{game['away_team']} {'vs' if game['is_neutral'] else 'at'} {game['home_team']}",
        "time": game["starts_at"] and f"{game['starts_at'].astimezone(league.zone):%H:%M}",
        "priced_by": game["bookmaker"] or game["price_source"],
        "age": price_age(game["price_status"], game["price_age_hours"]),
    }


def print_ledger(league: League, rows: Sequence[Row]) -> None:
    when = league.season_name(rows[0]["season"]) if rows[0]["season"] else "all seasons"
    print(f"{league.name}: a stake of 1 on each edge of {league.methods[0]} in {when}, with 95% intervals")
    for (is_live, price), some in groupby(rows, lambda row: (row["is_live"], row["price"])):
        title = f"\n{'Live' if is_live else 'Replayed'} forecasts {PRICES[price]}"
        print_rows(list(map(_ledger_line, some)), OutputFormat.TABLE, title, LEDGER_STYLES)


def _ledger_line(row: Row) -> Row:
    is_chance = row["market"] == "moneyline"
    return {
        **row,
        "edge from": format(row["min_edge"], ".1%" if is_chance else "g"),
        "won": row["win_share"],
        "return": _with_interval(row, "roi", "+z.1%"),
        "closing-line value": _with_interval(row, "closing_line_value", "+z.1%" if is_chance else "+z.2f"),
    }


def _with_interval(row: Row, name: str, style: str) -> str | None:
    mean, low, high = (row[name + end] for end in ("", "_low", "_high"))
    if mean is None:
        return None
    return f"{mean:{style}}" + ("" if low is None else f" ({low:{style}} to {high:{style}})")
