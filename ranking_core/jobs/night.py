"""One night without Airflow: the same steps as the DAGs, one after another."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from ranking_core.errors import RankingsError
from ranking_core.jobs.clock import clock_for
from ranking_core.jobs.ingest.scrape import TOPICS, scrape_night
from ranking_core.jobs.publish.rate import rate_night
from ranking_core.jobs.publish.simulate import Skipped, UnsupportedSeasonError, simulate
from ranking_core.jobs.session import open_database
from ranking_core.leagues import NBA, League
from ranking_core.leagues.records import Topic
from ranking_core.settings import Settings
from ranking_core.store.published import lookups

log = logging.getLogger(__name__)


def run_night(settings: Settings, leagues: Sequence[League], as_of: date | None = None) -> None:
    """A step that fails holds up no other. Raises at the end, naming each failure."""
    clock_for(settings, as_of)  # Refuses a date in the future once, rather than at each step.
    failures: list[str] = []

    @contextmanager
    def step() -> Iterator[None]:
        try:
            yield
        except RankingsError as error:
            failures.append(str(error))

    def scrape(topics: Sequence[Topic], chosen: Sequence[League], in_depth: bool = False) -> None:
        for topic in topics:
            with step():
                scrape_night(settings, topic, as_of, chosen, in_depth)

    def rate(chosen: Sequence[League]) -> None:
        for league in chosen:
            with step():
                rate_night(settings, league, as_of)

    # At a polite pace a first load takes hours, so a new league is ranked as soon as it can be.
    with open_database(settings) as database:
        ranked = {row["league"] for row in lookups.publications(database) if row["as_of"]}
    if NBA in leagues:
        scrape(("scores", "futures", "injuries"), [NBA])
        rate([] if NBA.name in ranked else [NBA])
        scrape(("box_scores", "lines"), [NBA])
        with step():
            rate_night(settings, NBA, as_of)
            simulate_night(settings, as_of)
    if cricket := [league for league in leagues if league.sport == "cricket"]:
        scrape(TOPICS["cricket"], cricket)
        rate([league for league in cricket if league.name not in ranked])
        scrape(TOPICS["cricket"], cricket, in_depth=True)
        rate(cricket)
    if failures:
        raise RankingsError("\n".join(dict.fromkeys(failures)))


def simulate_night(settings: Settings, as_of: date | None = None) -> None:
    """A season that cannot be simulated is no failure: its ratings stand."""
    try:
        outcome = simulate(settings, clock_for(settings, as_of).as_of)
    except UnsupportedSeasonError as error:
        outcome = Skipped(str(error))
    log.info(
        "%s",
        outcome.reason if isinstance(outcome, Skipped) else f"Season odds as of {outcome.as_of} published",
    )
