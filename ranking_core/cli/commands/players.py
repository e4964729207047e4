"""The players' ratings."""

from typing import Annotated

import typer

from ranking_core.cli.arguments import AsOf, FormatOption, LeagueArgument, OutputFormat, job_context
from ranking_core.cli.output import Row, print_rows, warn_if_simulated

app = typer.Typer()

TABLE_LIMIT = 30
STYLES = {
    "rank": "",
    "player_name": "",
    "team": "",
    **dict.fromkeys(("rating", "offence", "defence"), "+z.2f"),
    "rating_sd": ".2f",
    "minutes": ".1f",
    "status": "",
    "back": "",
}


@app.command()
def players(
    league: LeagueArgument = None,
    as_of: AsOf = None,
    team: Annotated[str | None, typer.Option(help="Only this team's: a code, name or nickname.")] = None,
    name: Annotated[
        str | None, typer.Option(help="Only those with this name, surname or part of one.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"Default: {TABLE_LIMIT} in a table, all in CSV and JSON.")
    ] = None,
    output: FormatOption = OutputFormat.TABLE,
) -> None:
    """Print players' ratings, in points per 100 possessions above the average player."""
    from ranking_core.jobs.publish.player_table import published_players

    with job_context() as context:
        chosen = context.settings.league(league)
        rows = published_players(context.database, chosen, as_of, team, name)
    warn_if_simulated(rows[0]["is_simulated"])
    if output != OutputFormat.TABLE:
        print_rows(rows[:limit], output)
        return
    shown = [row | {"back": _back(row)} for row in rows[: limit or TABLE_LIMIT]]
    part = f", the first {len(shown)} of {len(rows)}" if len(shown) < len(rows) else ""
    print_rows(shown, output, f"{chosen.title}: players as of {rows[0]['as_of']}{part}", STYLES)


def _back(player: Row) -> object:
    return "next season" if player["is_out_for_season"] else player["return_date"]
