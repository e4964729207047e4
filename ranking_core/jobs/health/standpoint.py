"""The morning from which a league's data is judged, and what the nights are expected to have loaded by it."""

from collections.abc import Collection
from datetime import date

from ranking_core.jobs.context import Context
from ranking_core.leagues import League
from ranking_core.store.ingest import watermarks

PRESENT_ONLY = {"odds_api"}
"""Such a source makes up for nothing in the past."""


class Standpoint:
    def __init__(self, context: Context, league: League) -> None:
        self.database, self.settings, self.league = context.database, context.settings, league
        self.night = watermarks.last_night(self.database, league.pipeline, "scores", "matches")
        # A replay of an old day is judged as of the newest night.
        self.today = max(context.clock.today, self.night or date.min)
        self.season = league.season_of(self.today)
        self.recent_from = league.first_day(self.season - 1)

    def is_scraped(self, topics: Collection[str]) -> bool:
        """Whether a source that is on has any of them."""
        sources = (self.league.sources.get(name, {}) for name in set(self.settings.sources) - PRESENT_ONLY)
        return any(topic in options.get("topics", ()) for options in sources for topic in topics)
