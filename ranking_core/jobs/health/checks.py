"""Brings the list of problems up to date, reading only what has changed. Light to import."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ranking_core.jobs.context import Context
from ranking_core.jobs.health.kinds import ASKED_AGAIN, CHECKS, SUPPLY, Check
from ranking_core.jobs.ingest import gaps
from ranking_core.leagues import League
from ranking_core.leagues.records import SETTLES_AFTER
from ranking_core.store.facts import coverage
from ranking_core.store.health import findings, problems
from ranking_core.store.health.findings import Finding
from ranking_core.store.health.problems import Problem
from ranking_core.store.ingest import watermarks
from ranking_core.store.results.changes import EARLIEST_DAY

PRESENT_ONLY = {"odds_api"}
"""Such a source makes up for nothing in the past."""
LONGEST_SILENCE = {False: 14, True: 45}
"""Days in season without a result: of a league, and of all cricket's nations together."""


def check_data(context: Context, leagues: Sequence[League], only_if_changed: bool = False) -> None:
    database = context.database
    for league in leagues:
        if not only_if_changed or any(problems.progress(database, league)[:1]):
            with database.transaction():
                check_league(context, league)


def check_league(context: Context, league: League) -> None:
    """Call it inside a transaction. A replay of an old day is judged as of the newest night."""
    context.database.lock_transaction("load")
    last_night = watermarks.last_night(context.database, league.pipeline)
    _Checker(context, league, max(context.clock.today, last_night or date.min)).run()


@dataclass
class _Checker:
    context: Context
    league: League
    today: date

    def __post_init__(self) -> None:
        self.database, self.season = self.context.database, self.league.season_of(self.today)
        self.recent_from = self.league.first_day(self.season - 1)
        self.night = watermarks.last_night(self.database, self.league.pipeline, "scores", "matches")

    def run(self) -> None:
        league, changed = self.league, self._first_changed_day()
        season_start = changed and league.first_day(league.season_of(changed))
        is_new = changed is not None and changed <= EARLIEST_DAY  # Or its declaration is.
        starts = {
            "days": changed,
            "seasons": season_start,
            "calendar": min(season_start or date.max, self.recent_from),
        }
        for check in CHECKS:
            applies = check.applies_to(league)
            if (since := starts[check.reads]) and (applies or is_new):
                found = findings.find(self.database, league, check.kind, since, self.today) if applies else []
                rated = [self._rate(check, finding) for finding in found]
                problems.replace(self.database, league.name, check.kind, since, rated)
        if league.sport == "cricket":
            problems.replace(self.database, league.name, "season_short", date.min, list(self._empty_years()))
        else:
            since = min(
                season_start or date.max, league.first_day(self.season - self.context.settings.past_seasons)
            )
            problems.replace(
                self.database, league.name, "season_short", since, list(self._short_seasons(since))
            )
        problems.replace(
            self.database, league.pipeline, "results_are_old", date.min, list(self._old_results())
        )
        problems.mark_checked(self.database, league, self.today)

    def _first_changed_day(self) -> date | None:
        """A box score marks the day after its game. A new season changes which problems are errors."""
        changed, checked_on = problems.progress(self.database, self.league)
        if not checked_on:
            return EARLIEST_DAY
        days = [changed - gaps.ONE_DAY] if changed else []
        if (season := self.league.season_of(checked_on)) != self.season:
            days.append(self.league.first_day(min(season, self.season) - 1))
        return min(days, default=None)

    def _rate(self, check: Check, found: Finding) -> Problem:
        """Says how much a finding matters, and whether to ask for it again."""
        season = self.league.season_of(found.last_day)
        is_recent = found.last_day >= self.recent_from
        if check.is_gap:
            is_due = season == self.season and self.night is not None and self._is_scraped(check.topics)
        else:
            is_due = is_recent or check.is_about_results
        is_error = found.is_serious and is_due
        topics = check.topics if is_error or is_recent else ()
        description = found.description if found.game_id else f"{self._name(season)} {found.description}"
        span = found.first_day, found.last_day
        return self._problem(
            check.kind, found.game_id or season, is_error, span, description, check.remedy, topics
        )._replace(game_id=found.game_id)

    def _short_seasons(self, since: date) -> Iterator[Problem]:
        """The seasons that the nights keep must be whole, as must a recent one with playoff games."""
        league, kept = self.league, []
        if self.night and self._is_scraped(["scores"]):
            window = gaps.nightly_window(
                league, "scores", self.night, self.night, self.context.settings.past_seasons
            )
            kept = gaps.expected_seasons(self.database, window)
        stored = coverage.read_stored_seasons(self.database, league, self.today, since)
        for number, season in ({s.season: s for s in stored} | {s.season: s for s in kept}).items():
            is_kept, is_over = season in kept, bool(season.decided_series and season.missing_games)
            if season.shortfall and (is_kept or is_over or season.overdue_games):
                is_error = is_kept or (is_over and number >= self.season - 1)
                span = league.first_day(number), league.last_day(number)
                topics = ["scores"] if is_kept and number >= self.season - 1 else []
                yield self._problem("season_short", number, is_error, span, season.shortfall, SUPPLY, topics)

    def _empty_years(self) -> Iterator[Problem]:
        if self.night and self._is_scraped(["matches"]):
            first = date(self.night.year - gaps.CRICKET_YEARS_OF_DEPTH, 1, 1)
            for name, year in gaps.empty_years(self.database, [self.league], first, self.night):
                span = date(year, 1, 15), date(year, 12, 31)
                yield self._problem(
                    "season_short", year, True, span, f"{name} has no match of {year}", SUPPLY, ["matches"]
                )

    def _old_results(self) -> Iterator[Problem]:
        """Only a league with sources is sure to go on. A schedule can explain a long break."""
        league, due = self.league, self.today - SETTLES_AFTER
        last, next_game = findings.newest_result(self.database, league.pipeline, self.today)
        if not last or (next_game and next_game >= due and self.today - last < timedelta(days=365)):
            return
        months = league.calendar.months_in_season
        days = (last + timedelta(days=number) for number in range((due - last).days))
        silence = sum(
            day.month in months and day.replace(day=1) not in league.calendar.idle_months for day in days
        )
        has_calendar = len(months) < len(range(12)) or league.has_nations
        if silence > (LONGEST_SILENCE[league.has_nations] if has_calendar else 366):
            description = f"{league.pipeline} has no result after {last}"
            remedy = "`rankings run` scrapes what is new, and `rankings import` loads it from files."
            yield self._problem(
                "results_are_old", "", bool(league.topics), (last, self.today), description, remedy, []
            )

    def _problem(
        self,
        kind: str,
        subject: object,
        is_error: bool,
        span: tuple[date, date],
        description: str,
        remedy: str,
        topics: Collection[str],
    ) -> Problem:
        remedy = f"{ASKED_AGAIN} {remedy}" if self._is_scraped(topics) else remedy
        return Problem(kind, str(subject), is_error, None, *span, description, remedy, list(topics))

    def _is_scraped(self, topics: Collection[str]) -> bool:
        sources = (
            self.league.sources.get(name, {}) for name in set(self.context.settings.sources) - PRESENT_ONLY
        )
        return any(topic in options.get("topics", ()) for options in sources for topic in topics)

    def _name(self, season: int) -> str:
        return f"{self.league.title} {self.league.season_name(season)}"
