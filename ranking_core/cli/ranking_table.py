"""Lays out a ranking for a terminal 120 wide."""

from collections.abc import Sequence
from textwrap import fill

from ranking_core.cli.arguments import OutputFormat
from ranking_core.cli.output import GAP, Row, print_rows
from ranking_core.leagues import League
from ranking_core.text import for_terminal

WIDTH = 120


def print_ranking(rows: Sequence[Row], league: League) -> None:
    decimals = ".4f" if max(abs(row["rating"]) for row in rows) <= 1 else ".2f"
    styles = dict.fromkeys(("rank", "team", "team_name", "record", "week"), "")
    styles |= {"rating": decimals, "rating_sd": decimals, "tonight": decimals}
    styles |= {"offence": "+.2f", "defence": "+.2f", "rank_change": "d", "games": ""}
    if all(row["team_name"] == row["team"] for row in rows):
        del styles["team_name"]
    # Only a method that knows who is out has another rating for tonight, and then there is no room for both.
    del styles["tonight" if rows[0].get("full_strength_rating") is None else "games"]
    parts = ("wins", "losses", "draws") if league.allows_draws else ("wins", "losses")
    cells = [
        {**row, "record": "-".join(str(row[part]) for part in parts), "tonight": row["tonight_rating"]}
        for row in rows
    ]
    title = f"{league.title}: {rows[0]['method']} as of {rows[0]['as_of']}"
    print_rows(cells, OutputFormat.TABLE, title, styles)
    _print_who_is_out([row for row in rows if row["out"]])


def _print_who_is_out(rows: Sequence[Row]) -> None:
    if rows:
        print("\nWho is out")
        indent = max(len(row["team"]) for row in rows) + len(GAP)
        for row in rows:
            print(
                for_terminal(
                    fill(row["team"].ljust(indent) + row["out"], WIDTH, subsequent_indent=" " * indent)
                )
            )
