"""The coming games' prices, and what betting on our edges would have earned."""

import sys
from datetime import timedelta
from enum import StrEnum
from typing import Annotated

import typer

from ranking_core.cli.arguments import AsOf, FormatOption, League, Method, OutputFormat, job_context
from ranking_core.cli.output import print_rows, warn_if_simulated

app = typer.Typer()


class Order(StrEnum):
    TIME = "time"
    IMPORTANCE = "importance"
    EDGE = "edge"


@app.command()
def slate(
    league: League = None,
    as_of: AsOf = None,
    method: Method = None,
    days: Annotated[
        int | None,
        typer.Option(
            min=1, max=8, help="From the first with a game. Default: 1 in a table, all in CSV and JSON."
        ),
    ] = None,
    sort: Annotated[Order, typer.Option(case_sensitive=False, help="The edge is the spread's.")] = Order.TIME,
    output: FormatOption = OutputFormat.TABLE,
) -> None:
    """Print the coming games, with our spread, total and fair odds beside the market's."""
    from ranking_core.cli.slate_tables import print_slate
    from ranking_core.jobs.publish.slate import published_slate

    with job_context() as context:
        chosen = context.settings.league(league)
        games = published_slate(context, chosen, as_of, method)
    if not games:
        past = f"on {as_of}, and no later one still has its forecast of that morning"
        print(f"{chosen.name} has no game {past if as_of else 'in the coming week'}.", file=sys.stderr)
        print_rows(games, output)
        return
    warn_if_simulated(games[0]["is_simulated"])
    if days or output == OutputFormat.TABLE:
        end = games[0]["game_date"] + timedelta(days or 1)
        games = [game for game in games if game["game_date"] < end]
    if sort != Order.TIME:
        column = "spread_edge" if sort == Order.EDGE else "importance"
        games.sort(key=lambda game: (game[column] is None, -abs(game[column] or 0)))
    if output == OutputFormat.TABLE:
        print_slate(chosen, games)
    else:
        print_rows(games, output)


@app.command()
def ledger(
    league: League = None,
    season: Annotated[
        int | None, typer.Option(min=1800, max=2999, help="The year in which it ends. Default: all together.")
    ] = None,
    output: FormatOption = OutputFormat.TABLE,
) -> None:
    """Print what a stake of 1 on each edge would have earned."""
    from ranking_core.cli.slate_tables import print_ledger
    from ranking_core.jobs.publish.slate import published_ledger

    with job_context() as context:
        chosen = context.settings.league(league)
        rows = published_ledger(context, chosen, season)
    warn_if_simulated(rows[0]["is_simulated"])
    if output == OutputFormat.TABLE:
        print_ledger(chosen, rows)
    else:
        print_rows(rows, output)
