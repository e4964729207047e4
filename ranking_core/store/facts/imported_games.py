"""Which file gave each game of a league that has no source, so that a mended file can take one back."""

from collections.abc import Iterable
from datetime import date

import pandas as pd
from psycopg2.sql import SQL

from ranking_core.leagues import League
from ranking_core.leagues.records import Game
from ranking_core.store.database import Database
from ranking_core.store.facts.merging import apply_change
from ranking_core.store.facts.tables import TABLES
from ranking_core.store.frames import read_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def read_games(database: Database, league: League, path: str) -> pd.DataFrame:
    """All of the league's, with whether each `is_from_this_file`, and an `other_file` that has it."""
    return read_frame(database, sql("games"), {"league": league.name, "path": path})


def read_other_leagues(database: Database, league: League, days: Iterable[date]) -> pd.DataFrame:
    """Their results on those days."""
    return read_frame(database, sql("other_leagues"), {"league": league.name, "days": list(set(days))})


def record_file(database: Database, league: League, path: str, game_ids: list[str]) -> None:
    database.execute(sql("record_file"), {"league": league.name, "path": path, "ids": game_ids})


def remove_games(database: Database, game_ids: list[str]) -> int:
    """With their box scores. The track record keeps their forecasts, which are then never scored."""
    database.execute(sql("remove_box_scores"), {"ids": game_ids})
    return apply_change(database, TABLES[Game], SQL(sql("remove_games")), {"ids": game_ids})
