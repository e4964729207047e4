"""Fits parameters: weekly into the database, or a season at a time into the files that ship."""

import logging
from collections import deque
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from ranking_core.errors import InputError
from ranking_core.jobs.context import Context
from ranking_core.jobs.evaluate.inventory import inventory
from ranking_core.jobs.progress import progress
from ranking_core.jobs.publish.raters import can_be_rated, raters_for
from ranking_core.leagues import League
from ranking_core.leagues.evidence import Evidence
from ranking_core.methods import method_of
from ranking_core.methods.core.search import ConvergenceError
from ranking_core.methods.core.trial import Verdict, challenge, decided_days, fewest_to_learn_from, known_on
from ranking_core.store.database import Database
from ranking_core.store.facts.evidence import read_evidence, stored_seasons
from ranking_core.store.results.parameters import save_fit
from ranking_core.store.results.scorecard import played_span

log = logging.getLogger(__name__)

ONE_DAY = timedelta(days=1)
SHIPPED_DIGITS = 6
INPUTS = "inputs"


def refit(context: Context, league: League, method: str, through: date | None = None) -> Verdict:
    """Puts a new fit on trial with the games through a date, and stores it if it wins.

    It serves from the next day, and the next rating brings the results from then on up to date.
    """
    through = _finished_day(context, through)
    database = context.database
    with (
        database.lock(f"refit {league.name} {method}"),
        threadpool_limits(1),
    ):
        [rater] = raters_for(context, league, [method])
        seasons = _latest_seasons(database, league, through, rater.method.fit_seasons + 1)
        last_fit = max((day for day in rater.fits if day <= through), default=date.min)
        verdict = Verdict(None, f"no games are stored through {through}")
        if seasons:
            present, choose_window = rater.parameters_on(through + ONE_DAY), context.settings.window == "auto"
            try:
                verdict = challenge(rater.method, seasons, present, last_fit, choose_window)
            except ConvergenceError as error:
                verdict = Verdict(None, str(error))
        if verdict.winner:
            save_fit(database, league, rater.name, through, verdict.winner)
    outcome = f"new fit through {through}" if verdict.winner else "no change"
    log.info("%s %s: %s (%s)", league.name, rater.name, outcome, verdict.reason)
    if verdict.windows:
        scores = ", ".join(f"{size} games {loss:.4f}" for size, loss in verdict.windows.items())
        log.info("%s %s: cross-validated log loss by window: %s", league.name, rater.name, scores)
    return verdict


def _finished_day(context: Context, through: date | None) -> date:
    """A fit through today would miss today's games, and yet claim them."""
    if through and through >= context.clock.today:
        raise InputError(f"{through} is not over yet in New York. Fit through yesterday at the latest.")
    return through or context.clock.today - ONE_DAY


def _latest_seasons(database: Database, league: League, through: date, count: int) -> list[Evidence]:
    """Up to the last one with a game, so that a summer or a long outage does not shorten the history."""
    span = played_span(database, league, date.min, through)
    numbers = range(league.season_of(span[0]), league.season_of(span[1]) + 1) if span else range(0)
    seasons = (read_evidence(database, league, season) for season in numbers[-count:])
    return known_on(through + ONE_DAY, list(filter(can_be_rated, seasons)))


def write_season_fits(
    context: Context, league: League, method: str, folder: Path, through: date | None = None
) -> None:
    """Writes FOLDER/LEAGUE/METHOD.csv: a fit at the end of each stored season, which saw nothing later.

    FOLDER/LEAGUE/inputs/METHOD.csv says what each season held.
    """
    through = _finished_day(context, through)
    path = folder / league.name / f"{method}.csv"
    try:
        (path.parent / INPUTS).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    with threadpool_limits(1):
        fits, inputs = _season_fits(context.database, league, method, through)
    # A constant that no fit moved stays out of the file, which would otherwise pin it.
    defaults = method_of(league, method).defaults
    fits = fits[[name for name in fits.columns if (fits[name] != defaults.get(name)).any()]]
    if fits.empty:
        log.info("%s %s: too few games for a fit, so nothing was written", league.name, method)
        return
    values = fits.rename_axis(index="fitted_through", columns="name").stack().sort_index()
    values.to_csv(path, header=["value"], float_format=f"%.{SHIPPED_DIGITS}g")
    inputs.to_csv(path.parent / INPUTS / path.name, index=False)
    log.info("%s %s: wrote %d fits to %s", league.name, method, len(fits), path)


def _season_fits(
    database: Database, league: League, name: str, through: date
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The fits and their inputs. A season has a fit if it has a game, and enough games behind it.

    Each search starts from the last result.
    """
    method = method_of(league, name)
    seasons = [season for season in stored_seasons(database, league) if league.last_day(season) <= through]
    latest: deque[Evidence] = deque(maxlen=method.fit_seasons)
    parameters, fits = method.defaults, {}
    inputs: list[dict[str, int | str]] = []
    with progress(f"fitting {league.name} {name}", len(seasons)) as advance:
        for season in seasons:
            if not can_be_rated(evidence := read_evidence(database, league, season)):
                continue
            latest.append(evidence)
            known = known_on(league.first_day(season + 1), latest)
            inputs += map(inventory, known[-1:])
            if len(decided_days(known)) >= fewest_to_learn_from(league) and len(decided_days(known[-1:])):
                parameters = fits[league.last_day(season)] = {**parameters, **method.fit(known, parameters)}
            advance()
    return pd.DataFrame.from_dict(fits, orient="index"), pd.DataFrame(inputs)
