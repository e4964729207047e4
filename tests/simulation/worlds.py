"""Seasons to test on: made-up ones, and real ones in the store's shape."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import permutations

import msgspec
import numpy as np
import pandas as pd

from benchmarks.season_speed import FORMAT, OPENING_NIGHT, made_up_schedule
from ranking_core.leagues import shipped
from ranking_core.leagues.rules import Rules, SeasonFormat
from ranking_core.leagues.teams import Team
from ranking_core.simulation.situation import situation_on
from ranking_core.simulation.tables import standings_table

NBA = shipped()["nba"]
MIDSEASON = OPENING_NIGHT + timedelta(days=84)
PLAY_IN_DAY = date(2023, 4, 11)
SUMMER = date(2023, 7, 15)


def with_rules(season_format, **changes):
    return replace(season_format, rules=msgspec.structs.replace(season_format.rules, **changes))


def made_up_format(conferences, divisions=0, **rules):
    """Conferences of the given sizes, in which everyone meets everyone in the league at home and away."""
    names = [f"C{number}" for number, size in enumerate(conferences) for _ in range(size)]
    teams = {
        f"T{number:03}": Team(
            name=f"T{number:03}",
            conference=name if len(conferences) > 1 else "",
            division=f"D{number % divisions}" if divisions else "",
        )
        for number, name in enumerate(names)
    }
    return SeasonFormat(msgspec.convert({"games_per_team": 2 * len(teams) - 2} | rules, Rules), teams)


def round_robin(season_format, seed=0):
    """Everyone at home to everyone over 168 days, with random results."""
    games = pd.DataFrame(permutations(season_format.teams, 2), columns=["home_team", "away_team"])
    random = np.random.default_rng(seed)
    return games.assign(
        game_date=pd.Timestamp(OPENING_NIGHT) + pd.to_timedelta(random.integers(168, size=len(games)), "D"),
        stage="regular",
        status="final",
        is_neutral=False,
        home_score=100.0 + random.choice([-1, 1], len(games)) * random.integers(1, 25, len(games)),
        away_score=100.0,
    )


def played_until(day, seed=0):
    """The made-up schedule, with random results before `day`."""
    games = made_up_schedule()
    random = np.random.default_rng(seed)
    is_past = games["game_date"] < pd.Timestamp(day)
    margin = random.choice([-1, 1], len(games)) * random.integers(1, 25, len(games))
    games.loc[is_past, ["status", "away_score"]] = "final", 100
    games["home_score"] = games["away_score"] + margin
    return games


def with_games(games, stage, results, first_day=PLAY_IN_DAY):
    """Adds (home, away, winner) results on consecutive days, after the postseason games already there."""
    start = max(pd.Timestamp(first_day), games["game_date"].max() + pd.Timedelta(days=1))
    home, away, winner = map(np.array, zip(*results, strict=True))
    added = pd.DataFrame({"home_team": home, "away_team": away}).assign(
        game_date=pd.date_range(start, periods=len(home)),
        stage=stage,
        status="final",
        is_neutral=False,
        home_score=np.where(winner == home, 110.0, 90.0),
        away_score=100.0,
    )
    return pd.concat([games, added], ignore_index=True)


def by_place(games, day=SUMMER, season_format=FORMAT):
    """Each conference's teams in order, padded so that index 1 is first place."""
    table = standings_table(situation_on(day, season_format, games))
    return [[None, *teams] for _, teams in table.groupby("conference")["team"]]


def games_of(evidence):
    games, teams = evidence.games, np.array(evidence.teams)
    return games[["game_date", "stage", "is_neutral"]].assign(
        status="final",
        home_team=teams[games["home"]],
        away_team=teams[games["away"]],
        home_score=games["home_points"],
        away_score=games["away_points"],
    )
