"""Forecasts a pairing that need not be on any schedule."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from difflib import get_close_matches

import numpy as np
import pandas as pd

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.raters import ratings_on
from ranking_core.leagues import League
from ranking_core.leagues.evidence import Evidence
from ranking_core.leagues.players import name_key
from ranking_core.methods.basketball.power.players.rosters import SUPPOSED_OUT
from ranking_core.methods.core.method import Ratings
from ranking_core.methods.core.tables import forecast_rows
from ranking_core.store.admin import instance
from ranking_core.store.database import Database
from ranking_core.store.facts.evidence import read_evidence
from ranking_core.store.published import lookups


def predict_game(
    context: Context,
    league: League,
    home: str,
    away: str,
    method: str | None = None,
    is_neutral: bool = False,
    without: Sequence[str] = (),
    as_of: date | None = None,
) -> lookups.Row:
    """A game played on `as_of`: by default the newest date rated, or else the day after the last game."""
    database, method = context.database, league.method_named(method)
    for other in context.settings.leagues if league.teams and not league.knows(home) else ():
        if other.knows(home) and other.knows(away):
            raise InputError(f"{home} and {away} are teams of {other.name}. Add --league {other.name}.")
    day = default_day(context, league, method, as_of)
    evidence = read_evidence(database, league, league.season_of(day))
    sides = [_side(evidence, name) for name in (home, away)]
    if sides[0] == sides[1]:
        raise InputError(f"{evidence.teams[sides[0]]} cannot play itself.")
    evidence, ratings = ratings_on(context, league, method, day, evidence)
    if without:
        absent = pd.concat([_absence(database, ratings, sides, name) for name in without])
        evidence, ratings = ratings_on(context, league, method, day, _with_absent(evidence, absent, day))
    is_simulated = instance.is_simulated(database)
    game = pd.DataFrame(
        {
            "game_id": [""],
            "game_date": day,
            "stage": "regular",
            "home": sides[0],
            "away": sides[1],
            "is_neutral": is_neutral,
        }
    )
    rows = forecast_rows(evidence, np.array([np.datetime64(day)]), ratings, game)
    forecast = {str(name): value for name, value in rows.iloc[:, 3:].to_dict("records")[0].items()}
    away_chance = round(1 - forecast["home_win_probability"] - forecast["draw_probability"], 9)
    labels = {"league": league.name, "method": method, "as_of": day, "is_neutral": is_neutral}
    return labels | forecast | {"away_win_probability": away_chance, "is_simulated": is_simulated}


def default_day(context: Context, league: League, method: str, as_of: date | None) -> date:
    """Today, unless what is stored ends in an earlier season: then the day on which it ends."""
    context.clock.refuse_future(as_of)
    database, day = context.database, as_of or context.clock.as_of
    after_last_game = lookups.last_game_day(database, league, day)
    standing = lookups.ranking(database, league, method, day)
    known = [known for known in (after_last_game, standing[0]["as_of"] if standing else None) if known]
    if not known:
        raise InputError(
            f"No {league.name} game before {day} is stored. Run `rankings run` or `rankings import`."
        )
    return as_of or (day if league.season_of(max(known)) == league.season_of(day) else max(known))


def _side(evidence: Evidence, name: str) -> int:
    league, season = evidence.league, evidence.season
    playing = tuple(league.teams_in(season)) or evidence.teams
    return evidence.teams.index(league.team_among(name, playing, season))


def _absence(database: Database, ratings: Ratings, sides: list[int], name: str) -> pd.DataFrame:
    if ratings.players is None:
        raise InputError("Only basketball's power method knows who is playing.")
    rosters = ratings.players.loc[ratings.players["team"].isin(sides), ["team", "player"]]
    found = rosters[rosters["player"].isin(lookups.players_named(database, name_key(name)))]
    if len(found) > 1:
        raise InputError(f"More than one player of these teams is named {name!r}.")
    if found.empty:
        nearest = get_close_matches(name, lookups.player_names(database, rosters["player"].tolist()), 1, 0)
        hint = f"the nearest is {nearest[0]}" if nearest else "no player box scores are loaded for them"
        raise InputError(f"Neither team has a player named {name!r}; {hint}.")
    return found


def _with_absent(evidence: Evidence, absent: pd.DataFrame, day: date) -> Evidence:
    supposed = absent.assign(
        date=pd.Timestamp(day).as_unit("s"), status=SUPPOSED_OUT, reason="", is_out_for_season=False
    )
    return replace(evidence, absences=pd.concat([evidence.absences, supposed], ignore_index=True))
