"""Runs the steps of the nightly graph: one at a time for a DAG's task, or all of them for `rankings run`."""

from collections.abc import Sequence

from ranking_core.errors import RankingsError
from ranking_core.jobs.context import Context
from ranking_core.jobs.graph import Pipeline, Step, pipelines_of
from ranking_core.jobs.health.alerts import report_problems
from ranking_core.jobs.publish import headlines
from ranking_core.leagues import League
from ranking_core.store.published import lookups


def run_step(context: Context, step: Step, leagues: Sequence[League]) -> list[str]:
    """Says what was loaded, who failed, who stood in and what moved. It imports only the job that it runs."""
    outcome = []
    if step.job == "scrape":
        from ranking_core.jobs.ingest.scrape import scrape_night

        for topic in step.topics:
            summary = scrape_night(context, leagues, topic, step.reaches_back)
            outcome += [f"{topic.replace('_', ' ')}: {summary}", *summary.notices]
    elif step.job == "rate":
        from ranking_core.jobs.publish.rate import rate_night

        rate_night(context, leagues)
        outcome += [headlines.of_ranking(context, league) for league in leagues]
    else:
        from ranking_core.jobs.publish.refresh_odds import refresh_odds

        for league in leagues:
            refresh_odds(context, league, with_newest=True, is_night=True)
            outcome += [headlines.of_title_odds(context, league)]
    return outcome


def run_night(context: Context, leagues: Sequence[League]) -> None:
    """A step that fails holds up only those that need it. Raises at the end, naming each failure."""
    failures: list[str] = []
    for pipeline in pipelines_of(leagues):
        failed: dict[str, str] = {}
        for step, its_leagues in _in_order(context, pipeline):
            if step.job == "scrape" or step.after not in failed:
                failed.pop(step.name, None)
                try:
                    run_step(context, step, its_leagues)
                except RankingsError as error:
                    failed[step.name] = str(error)
        failures += failed.values()
    report_problems(context)
    if failures:
        raise RankingsError("\n".join(dict.fromkeys(failures)))


def _in_order(context: Context, pipeline: Pipeline) -> list[tuple[Step, Sequence[League]]]:
    """As under Airflow, a league that has no ranking yet gets one before the slow scrapes."""
    ranked = {row["league"] for row in lookups.publications(context.database) if row["as_of"]}
    unranked = [league for league in pipeline.leagues if league.name not in ranked]
    scrapes = [step for step in pipeline.steps if step.job == "scrape"]
    slow = [step for step in scrapes if step.is_slow]
    return [
        *((step, pipeline.leagues) for step in scrapes if not step.is_slow),
        *((step, unranked) for step in pipeline.steps if step.job == "rate" and slow and unranked),
        *((step, pipeline.leagues) for step in slow),
        *((step, pipeline.leagues) for step in pipeline.steps if step.job != "scrape"),
    ]
