"""Scores the NBA's published table and players' ratings: how steady they are, and what they foretell.

Run as `python -m benchmarks.power_ranking [DATA]`. History is imported with the 05:30 injury reports and
rated as `rankings rate` would, and every figure is read from the database.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer

from benchmarks.imported import DATA, imported
from benchmarks.morning_reports import with_morning_reports
from benchmarks.power_accuracy import NBA
from ranking_core.jobs.context import Context, open_context
from ranking_core.jobs.evaluate.backtest import backtest
from ranking_core.store.database import Database
from ranking_core.store.frames import read_frame

REPORTED = (2023, 2024)
FULL_SEASONS = (2018, 2019, 2022, 2023, 2024)
PLAYER_SEASONS = range(2018, 2024)
BIG_MOVE, HOME_POINTS = 8, 2.3
FEWEST_MINUTES, UNPROVEN_RATING = 250, -2.0
CAUSES = ["results", "market", "injuries", "roster"]

GAMES = """
    select game_id, season, game_date, home_team, away_team, home_score - away_score as margin
    from rankings.games where league = 'nba' and status = 'final'
"""
SIDES = """
    select
        game_date, team, opponent, points,
        avg(field_goals_attempted + 0.44 * free_throws_attempted - offensive_rebounds + turnovers)
            over (partition by game_id)::float8 as possessions
    from rankings.box_scores where league = 'nba'
"""
LINES = """
    select season, game_id, team, player_id, minutes from rankings.player_box_scores where league = 'nba'
"""
OUTSIDE_IDS = "select outside_id, player_id from facts.player_ids where league = 'nba'"


def table_on(database: Database, day: pd.Timestamp) -> pd.DataFrame:
    query = "select * from rankings.on_date('nba', %(day)s)"
    return read_frame(database, query, {"day": day.date()}).set_index("team")


def days_of(seasons: Iterable[int], first: str, last: str, step_days: int) -> list[pd.Timestamp]:
    spans = (pd.date_range(f"{year - 1}-{first}", f"{year}-{last}", freq=f"{step_days}D") for year in seasons)
    return [day for span in spans for day in span]


def within(rows: pd.DataFrame, day: pd.Timestamp, days: int) -> pd.DataFrame:
    return rows[rows["game_date"].between(day, day + pd.Timedelta(days=days - 1))]


def rmse(errors: Iterable[pd.Series[float]]) -> float:
    return float(np.sqrt((pd.concat(errors) ** 2).mean()))


def big_moves(database: Database) -> pd.DataFrame:
    """Each overnight move of `BIG_MOVE` places or more."""
    moves = []
    for season in REPORTED:
        ranks = pd.DataFrame(
            {day: table_on(database, day)["rank"] for day in days_of([season], "11-15", "04-10", 1)}
        )
        moves.append(
            ranks.T.diff().rename_axis("as_of").reset_index().melt("as_of", value_name="places_down")
        )
    places = pd.concat(moves).sort_values("as_of")
    return places[places["places_down"].abs() >= BIG_MOVE]


def with_causes(database: Database, moves: pd.DataFrame) -> pd.DataFrame:
    totals = ", ".join(f"{cause}_points - lag({cause}_points) over by_day as {cause}" for cause in CAUSES)
    query = f"""
        select as_of, team, {totals} from results.ratings where league = 'nba' and method = 'power'
        window by_day as (partition by team order by as_of)
    """
    return moves.merge(read_frame(database, query))


def margins_ahead(database: Database, games: pd.DataFrame, column: str) -> float:
    errors = []
    for day in days_of(REPORTED, "11-15", "03-15", 7):
        rating, later = table_on(database, day)[column], within(games, day, 28)
        errors.append(
            later["margin"] - later["home_team"].map(rating) + later["away_team"].map(rating) - HOME_POINTS
        )
    return rmse(errors)


def efficiency_ahead(database: Database) -> float:
    """Against each team's points per 100 possessions, above the league's average."""
    sides, errors = read_frame(database, SIDES), []
    for day in days_of(FULL_SEASONS, "12-01", "03-01", 14):
        table, later = table_on(database, day), within(sides, day, 42)
        for end, by, sign in (("offence", "team", 1), ("defence", "opponent", -1)):
            sums = later.groupby(by)[["points", "possessions"]].sum()
            efficiency = 100 * sums["points"] / sums["possessions"]
            errors.append(table[end] - sign * (efficiency - efficiency.mean()))
    return rmse(errors)


def margins_from_players(
    games: pd.DataFrame, lines: pd.DataFrame, season: int, ratings: pd.Series[float]
) -> float:
    """From the summer's `ratings` and the real minutes, through a line fitted on that season."""
    last_minutes = lines[lines["season"] == season - 1].groupby("player_id")["minutes"].sum()
    played = lines[lines["season"] == season].merge(games[["game_id", "home_team"]])
    is_proven = played["player_id"].map(last_minutes) >= FEWEST_MINUTES
    rating = played["player_id"].map(ratings).where(is_proven).fillna(UNPROVEN_RATING)
    share = 5 * played["minutes"] / played.groupby(["game_id", "team"])["minutes"].transform("sum")
    gap = (
        (rating * share * np.where(played["team"] == played["home_team"], 1, -1))
        .groupby(played["game_id"])
        .sum()
    )
    margin = games.set_index("game_id")["margin"][gap.index]
    return rmse([margin - np.polyval(np.polyfit(gap, margin, 1), gap)])


def player_scores(database: Database, games: pd.DataFrame, data: Path) -> pd.DataFrame:
    """By season: ours as the season before ended, and LEBRON."""
    lines, ids = read_frame(database, LINES), read_frame(database, OUTSIDE_IDS).set_index("outside_id")
    lebron = pd.read_csv(data.parent / "extra/nba/lebron.csv.gz")
    lebron["player_id"] = ("nba:" + lebron["nba_id"].astype(str)).map(ids["player_id"])
    query, scores = "select player_id, rating from rankings.players_on_date('nba', %(day)s)", {}
    for season in PLAYER_SEASONS:
        ours = read_frame(database, query, {"day": NBA.last_day(season - 1)}).set_index("player_id")["rating"]
        theirs = lebron[lebron["season"] == season - 1].groupby("player_id")["lebron"].first()
        scores[NBA.season_name(season)] = {
            name: margins_from_players(games, lines, season, ratings)
            for name, ratings in (("power", ours), ("lebron", theirs))
        }
    return pd.DataFrame(scores).T


@contextmanager
def rated_history(data: Path) -> Iterator[Context]:
    with with_morning_reports(data) as paths, imported(paths) as settings, open_context(settings) as context:
        backtest(context, NBA, NBA.first_day(PLAYER_SEASONS[0] - 1), NBA.last_day(REPORTED[-1]), ["power"])
        yield context


def measures(context: Context, data: Path) -> tuple[dict[str, float], pd.DataFrame, pd.DataFrame]:
    """The figures; and behind them, the big moves and the players' scores by season."""
    database, span = context.database, (NBA.first_day(REPORTED[0]), NBA.last_day(REPORTED[-1]))
    log_loss = backtest(context, NBA, *span, ["power", "market"]).table.set_index("method")["log_loss"]
    games, moves = read_frame(database, GAMES), with_causes(database, big_moves(database))
    players = player_scores(database, games, data)
    figures = {
        "big moves a season": len(moves) / len(REPORTED),
        "next 28 days' margins, from rating": margins_ahead(database, games, "rating"),
        "the same, from tonight_rating": margins_ahead(database, games, "tonight_rating"),
        "next 42 days' efficiency": efficiency_ahead(database),
        "a season's margins, from players": players["power"].mean(),
        "the same, from LEBRON": players["lebron"].mean(),
        "log loss": log_loss["power"],
        "the same, of the closing line": log_loss["market"],
    }
    return figures, moves, players


def main(data: Annotated[Path, typer.Argument(exists=True, file_okay=False)] = DATA) -> None:
    with rated_history(data) as context:
        figures, moves, players = measures(context, data)
    print(pd.Series(figures).to_string(float_format="{:.4f}".format), end="\n\n")
    print(moves.to_string(float_format="{:.1f}".format, index=False), end="\n\n")
    print(players.to_string(float_format="{:.3f}".format))


if __name__ == "__main__":
    typer.run(main)
