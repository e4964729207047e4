"""A ranking of any span and set of teams, computed on the spot and not stored."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.predict import default_day
from ranking_core.jobs.publish.raters import raters_for
from ranking_core.leagues import League
from ranking_core.leagues.evidence import as_days
from ranking_core.methods.core.tables import RUNNING_TOTALS, rating_rows
from ranking_core.store.admin import instance
from ranking_core.store.facts.evidence import read_evidence
from ranking_core.store.published import lookups


def compute_ranking(
    context: Context,
    league: League,
    method: str | None,
    as_of: date | None,
    first: date | None,
    teams: Sequence[str],
) -> list[lookups.Row]:
    """Only the games from `first` on, and between `teams`, count. Nothing is carried in from before.

    A team that was asked for by name is ranked however few games it has.
    """
    database, method = context.database, league.method_named(method)
    day = default_day(context, league, method, as_of)
    season = league.season_of(day)
    if first and first >= day:
        raise InputError(f"The span is empty: {first} is not before {day}.")
    evidence = read_evidence(database, league, season, first)
    playing = tuple(league.teams_in(season)) or evidence.teams
    chosen = tuple(sorted({league.team_among(name, playing, season) for name in teams}))
    if len(chosen) == 1:
        raise InputError(f"A ranking needs two teams or more, and only {chosen[0]} was named.")
    if chosen:
        evidence = read_evidence(database, league, season, first, chosen)
    [rater] = raters_for(context, league, [method])
    is_simulated = instance.is_simulated(database)

    evidence = evidence.as_of(day)
    if evidence.played.empty:
        raise InputError(
            f"No stored {league.name} game before {day} is within that span and between those teams."
        )
    widened = ({"min_matches": 1} if teams else {}) | ({"window_days": (day - first).days} if first else {})
    ratings = rater.method.rate(evidence, as_days([day]), {**rater.parameters_on(day), **widened}, {})
    table = rating_rows(evidence, as_days([day]), ratings, np.array([True])).sort_values(["rank", "team"])
    if table.empty:
        raise InputError(f"{method} ranks nobody as of {day} on those games.")
    if idle := sorted(set(chosen) - set(table["team"])):
        raise InputError(f"{' and '.join(idle)} played none of the others in that span, so cannot be ranked.")
    names = table["team"].map(lambda team: league.team_in(team, season).name)
    table = table.assign(
        team_name=names, as_of=day, method=method, league=league.name, is_simulated=is_simulated
    )
    leading = ["league", "rank", "team", "team_name", "rating"]
    others = [column for column in table if column not in (*leading, "tonight_rating", *RUNNING_TOTALS)]
    table = table[leading + others].assign(tonight_rating=table.get("tonight_rating", table["rating"]))
    return [{str(name): value for name, value in row.items()} for row in table.to_dict("records")]
