"""The nightly graph, derived from the declarations. The DAGs and `rankings run` both follow it.

Leagues that are scraped together form a pipeline, and each stage of one is a DAG. Light to import.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ranking_core.leagues import League
from ranking_core.leagues.records import UNDATED_TOPICS, Topic


class Step(NamedTuple):
    name: str
    doc: str
    job: Literal["scrape", "rate", "simulate"] = "scrape"
    topics: tuple[Topic, ...] = ()
    asset: str | None = None
    """What a scrape announces when it is done."""
    after: str | None = None
    """A scrape waits for that step, whatever its outcome. Any other step needs it to have succeeded."""
    is_slow: bool = False
    """At a polite pace its first load takes long, so a league's first ranking does not wait for it."""
    reaches_back: bool = False
    """It fetches the years before those that a ranking needs."""

    @property
    def is_undated(self) -> bool:
        """Its sources tell only of today."""
        return bool(self.topics) and all(topic in UNDATED_TOPICS for topic in self.topics)


class Stage(NamedTuple):
    name: str
    cron: str
    doc: str
    steps: tuple[Step, ...]
    follows: tuple[str, ...] = ()
    """Besides at its hour, it runs when one of these assets is announced."""


class Pipeline(NamedTuple):
    name: str
    leagues: tuple[League, ...]
    stages: tuple[Stage, ...]

    @property
    def steps(self) -> list[Step]:
        return [step for stage in self.stages for step in stage.steps]


SCORES = Stage(
    "results",
    "0 6 * * *",
    """Every morning: the schedule and scores, then box scores and rosters. A first run takes this season
    and ten more from sportsdataverse, in a minute or two, and the last days from ESPN. The run's note
    says what it loaded, which source failed and which stood in.

    **To recover:** trigger it again. It resumes from its watermarks, and re-reads the last three days.
    If a source has changed shape, `rankings check-sources` shows it, and `rankings reparse` follows the
    fix.""",
    (
        Step("scrape_scores", "Loads each month that can still change.", topics=("scores",), asset="scores"),
        Step(
            "scrape_box_scores",
            "Loads box scores for games that lack them or ended lately, even if the scores failed.",
            topics=("box_scores",),
            asset="box_scores",
            after="scrape_scores",
            is_slow=True,
        ),
        Step(
            "scrape_rosters",
            "Stores each team's roster that has changed, under today's date. It succeeds even without any.",
            topics=("rosters",),
            asset="rosters",
            after="scrape_box_scores",
            is_slow=True,
        ),
    ),
)
ODDS = Stage(
    "odds",
    "0 8 * * *",
    """Today's title odds, closing lines of finished games, and current lines of the next two days'
    games. It runs every morning, and also when scores arrive, because a line is fetched by its game.
    Rankings do not wait.

    **To recover:** trigger it again. Lines heal by themselves. Title odds carry no date: a missed day's
    are lost.""",
    (
        Step(
            "scrape_title_odds",
            "Stores today's prices under today's date.",
            topics=("futures",),
            asset="odds",
        ),
        Step(
            "scrape_lines",
            "Loads lines for games that lack a closing one, ended lately, or are about to be played.",
            topics=("lines",),
            asset="odds",
            is_slow=True,
        ),
    ),
    follows=("scores",),
)
INJURIES = Stage(
    "injuries",
    "15 6,18 * * *",
    """Each morning, and again before the evening's games. The later report replaces the earlier one,
    except for teams whose game has begun.

    **To recover:** trigger it again on the same day. Reports carry no date, so a missed day's are lost.""",
    (
        Step(
            "scrape_injuries", "Stores the report under today's date.", topics=("injuries",), asset="injuries"
        ),
    ),
)
MATCHES = Stage(
    "results",
    "0 5 * * *",
    """Every morning: finished matches, and who was at home in each. A first run loads the five latest
    years, which is enough to rank, and then eight more. At Cricinfo's pace that takes 20 minutes.

    **To recover:** trigger it again. It resumes from its watermarks. Cricsheet takes over when Cricinfo
    refuses.""",
    (
        Step(
            "scrape_matches", "Loads each year that can still change.", topics=("matches",), asset="matches"
        ),
        Step(
            "scrape_hosts",
            "Finds the country of each match whose ground does not tell it.",
            topics=("hosts",),
            asset="matches",
            after="scrape_matches",
        ),
        Step(
            "scrape_earlier_years",
            "Fills in the years before the latest five. After the first run there is nothing to fetch.",
            topics=("matches", "hosts"),
            asset="matches",
            after="scrape_matches",
            is_slow=True,
            reaches_back=True,
        ),
    ),
)
RANKINGS = Stage(
    "rankings",
    "0 10 * * *",
    """Runs whenever new data is scraped, and each morning regardless, so that a source that is down
    holds nothing up, and what was imported is rated. Each league's ratings and forecasts are published
    in one transaction.

    **To recover:** trigger it again. It rates every date that is missing or out of date. After a failed
    check the last rankings stay; the task's log and `rankings status` say what looked wrong.""",
    (
        Step("rate_teams", "Publishes ratings, forecasts and live forecasts.", "rate"),
        Step(
            "simulate_season",
            "Publishes standings, season odds and seed odds.",
            "simulate",
            after="rate_teams",
        ),
    ),
)


def pipelines_of(leagues: Sequence[League]) -> list[Pipeline]:
    names = dict.fromkeys(league.pipeline for league in leagues)
    members = {name: tuple(league for league in leagues if league.pipeline == name) for name in names}
    return [Pipeline(name, its, tuple(_stages(its))) for name, its in members.items()]


def _stages(leagues: Sequence[League]) -> Iterator[Stage]:
    topics, assets = {topic for league in leagues for topic in league.topics}, list[str]()
    has_nations = leagues[0].has_nations  # A league of clubs comes whole, in one archive.
    for stage in (SCORES, ODDS, INJURIES, MATCHES):
        steps = [step._replace(topics=tuple(t for t in step.topics if t in topics)) for step in stage.steps]
        if steps := [step for step in steps if step.topics and (has_nations or not step.reaches_back)]:
            yield stage._replace(steps=tuple(steps), follows=tuple(a for a in stage.follows if a in assets))
            assets += [step.asset for step in steps if step.asset]
    is_simulated = any(league.has_playoffs for league in leagues)
    publishing = tuple(step for step in RANKINGS.steps if is_simulated or step.job != "simulate")
    yield RANKINGS._replace(steps=publishing, follows=tuple(dict.fromkeys(assets)))
