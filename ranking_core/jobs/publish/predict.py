"""Forecasts a pairing that need not be on any schedule."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.raters import ratings_on
from ranking_core.jobs.publish.suppositions import suppose, team_index
from ranking_core.leagues import League
from ranking_core.leagues.evidence import Evidence
from ranking_core.methods.core.method import Ratings
from ranking_core.methods.core.tables import forecast_rows
from ranking_core.store.admin import instance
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
    joining: Sequence[str] = (),
) -> lookups.Row:
    """A game played on `as_of`: by default the newest date rated, or else the day after the last game.

    A what-if adds `supposed`, and each figure of the baseline.
    """
    database, method = context.database, league.method_named(method)
    for other in context.settings.leagues if league.teams and not league.knows(home) else ():
        if other.knows(home) and other.knows(away):
            raise InputError(f"{home} and {away} are teams of {other.name}. Add --league {other.name}.")
    day = default_day(context, league, method, as_of)
    evidence = read_evidence(database, league, league.season_of(day))
    sides = [team_index(evidence, name) for name in (home, away)]
    if sides[0] == sides[1]:
        raise InputError(f"{evidence.teams[sides[0]]} cannot play itself.")
    evidence, ratings = ratings_on(context, league, method, day, evidence)
    labels = {"league": league.name, "method": method, "as_of": day, "is_neutral": is_neutral}
    forecast = _forecast(evidence, ratings, day, sides, is_neutral)
    if without or joining:
        evidence, sentences = suppose(database, evidence, ratings, day, without, joining, sides)
        baseline = {
            f"baseline_{name}": value for name, value in forecast.items() if not name.endswith("_team")
        }
        forecast = _forecast(*ratings_on(context, league, method, day, evidence), day, sides, is_neutral)
        labels |= {"supposed": sentences}
        return labels | forecast | {"is_simulated": instance.is_simulated(database)} | baseline
    return labels | forecast | {"is_simulated": instance.is_simulated(database)}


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


def _stage(evidence: Evidence, day: date) -> str:
    """In basketball, from the postseason's first game to its last, any game is a playoff game."""
    games = evidence.schedule
    days = games.loc[games["stage"].isin(["play_in", "playoff"]), "game_date"]
    is_on = evidence.league.sport == "basketball" and days.min() <= pd.Timestamp(day) <= days.max()
    return "playoff" if is_on else "regular"


def _forecast(
    evidence: Evidence, ratings: Ratings, day: date, sides: list[int], is_neutral: bool
) -> lookups.Row:
    game = pd.DataFrame([sides], columns=["home", "away"]).assign(
        game_id="", game_date=day, stage=_stage(evidence, day), is_neutral=is_neutral
    )
    rows = forecast_rows(evidence, np.array([np.datetime64(day)]), ratings, game)
    forecast = {str(name): value for name, value in rows.iloc[:, 3:].to_dict("records")[0].items()}
    away_chance = round(1 - forecast["home_win_probability"] - forecast["draw_probability"], 9)
    return forecast | {"away_win_probability": away_chance}
