"""A season of the demo's world as `Evidence`, for benchmarks and tests that need no database."""

from functools import cache

import numpy as np
import pandas as pd

from ranking_core.demo import World
from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import DAY, Evidence
from ranking_core.leagues.records import BOX_STATS

NBA = shipped()["nba"]
WORLD = World()


@cache
def simulated_season(season: int) -> Evidence:
    """Scores, and title odds about monthly. No box scores."""
    world, teams = WORLD.basketball_season(season), tuple(NBA.teams_in(season))
    played = pd.DataFrame(world.games)
    game_date = played["day"].astype("datetime64[s]")
    games = pd.DataFrame(
        {
            "game_id": [NBA.game_id(game.day, game.home_team, game.away_team) for game in world.games],
            "league": NBA.name,
            "game_date": game_date,
            "stage": played["stage"],
            "home": played["home_team"].map(teams.index),
            "away": played["away_team"].map(teams.index),
            "is_neutral": False,
            "counts_from": game_date + DAY,
            "home_result": (played["home_score"] > played["away_score"]).astype(float),
            "home_margin": (played["home_score"] - played["away_score"]).astype(float),
            **{f"{side}_{stat}": np.nan for side in ("home", "away") for stat in BOX_STATS},
            **{f"{side}_points": played[f"{side}_score"].astype(float) for side in ("home", "away")},
        }
    )
    futures = pd.DataFrame(
        {"date": day, "team": teams.index(team), "title_odds": float(odds), "win_total": np.nan}
        for day in pd.date_range(world.opening_night, periods=6, freq="30D", unit="s")
        for team, odds in world.title_odds(day.date()).items()
    )
    return Evidence(
        NBA,
        season,
        teams,
        games.sort_values(["counts_from", "game_id"], ignore_index=True),
        futures,
        absences=futures.iloc[:0].reindex(columns=["date", "team", "player", "status"]),
        player_games=pd.DataFrame(columns=["game", "team", "player", *BOX_STATS, "plus_minus"]),
    )
