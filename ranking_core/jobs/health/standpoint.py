"""The morning from which a league's data is judged, and what the nights are expected to have loaded by it."""

from collections.abc import Collection
from datetime import date

from ranking_core.jobs.context import Context
from ranking_core.jobs.ingest.gaps import nightly_window
from ranking_core.leagues import League
from ranking_core.leagues.records import Topic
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

    def sources_of(self, topics: Collection[str]) -> list[str]:
        """Those that are on, and have any of the topics, in order of preference."""
        return [
            name
            for name in self.settings.sources
            if name not in PRESENT_ONLY and {*topics} & {*self.league.sources.get(name, {}).get("topics", ())}
        ]

    def is_scraped(self, topics: Collection[str]) -> bool:
        return bool(self.sources_of(topics))

    def is_asked_for(self, topics: Collection[Topic], day: date) -> bool:
        """Whether a source is asked about that day. Cricket's are about any year that has a problem."""
        return any(
            self.league.sport == "cricket"
            or nightly_window(self.league, topic, self.today, self.today, self.settings.past_seasons).first
            <= day
            for topic in topics
            if self.is_scraped([topic])
        )
