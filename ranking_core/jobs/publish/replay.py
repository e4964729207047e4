"""The start and the end of a replay of history whose methods are rated apart, by `rate_span`."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ranking_core.jobs.clock import check_span
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.early_forecasts import forecast_early
from ranking_core.leagues import League
from ranking_core.store.facts.evidence import stored_seasons
from ranking_core.store.results.changes import Backlog, mark_rated, read_backlog
from ranking_core.store.results.ratings import record_publication


class Replay(NamedTuple):
    league: str
    first: date
    last: date
    backlog: Backlog
    """As it was before any method began, so that what is loaded meanwhile is still rated afterwards."""

    def __str__(self) -> str:
        return (
            f"{self.league} from {'its first game' if self.first == date.min else self.first} to {self.last}"
        )


def plan_replays(context: Context, leagues: Sequence[League], first: date | None) -> list[Replay]:
    """One for each league that has games by the context's date, on which the replay ends."""
    database, first, last = context.database, first or date.min, context.clock.as_of
    check_span(first, last)
    return [
        Replay(league.name, first, last, read_backlog(database, league))
        for league in leagues
        if any(league.first_day(season) <= last for season in stored_seasons(database, league))
    ]


def finish_replay(context: Context, replay: Replay) -> None:
    """Once every method is rated: records it, so that the next night does not do the same again."""
    database, league = context.database, context.settings.league(replay.league)
    with database.transaction():
        mark_rated(database, league, replay.backlog, replay.first, replay.last)
        record_publication(database, league, replay.backlog.first_day, replay.last)
    forecast_early(context, league)
