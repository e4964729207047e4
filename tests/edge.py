"""The jobs as a command runs them: each call opens a context of its own from the settings."""

from ranking_core.jobs import night
from ranking_core.jobs.context import open_context
from ranking_core.jobs.evaluate import backtest as backtests
from ranking_core.jobs.evaluate import refit as refits
from ranking_core.jobs.health import alerts
from ranking_core.jobs.ingest import import_files as imports
from ranking_core.jobs.ingest import probe, reparse, scrape, undo
from ranking_core.jobs.operate import backup, logins, maintain, status
from ranking_core.jobs.publish import catch_up as catching_up
from ranking_core.jobs.publish import custom_ranking, predict, rate
from ranking_core.jobs.publish import simulate as simulations


def at_the_edge(job):
    def run(settings, *arguments, as_of=None, **options):
        with open_context(settings, as_of) as context:
            return job(context, *arguments, **options)

    return run


undo_import = at_the_edge(undo.undo_import)
refetch_problems = at_the_edge(scrape.refetch_problems)
catch_up = at_the_edge(catching_up.catch_up)
probe_sources = at_the_edge(probe.probe_sources)
scrape_span = at_the_edge(scrape.scrape_span)
reparse_replies = at_the_edge(reparse.reparse_replies)
compute_ranking = at_the_edge(custom_ranking.compute_ranking)
predict_game = at_the_edge(predict.predict_game)
simulate = at_the_edge(simulations.simulate)
simulate_span = at_the_edge(simulations.simulate_span)
backtest = at_the_edge(backtests.backtest)
refit = at_the_edge(refits.refit)
write_season_fits = at_the_edge(refits.write_season_fits)
read_status = at_the_edge(status.read_status)
restore = at_the_edge(backup.restore)
back_up = at_the_edge(lambda context, file: backup.back_up(context.database, file))
rotate_backups = at_the_edge(maintain.rotate_backups)
report_problems = at_the_edge(alerts.report_problems)
report_new_nations = at_the_edge(alerts.report_new_nations)
airflow_environment = at_the_edge(
    lambda context: logins.airflow_environment(context.database, context.settings)
)
prune = at_the_edge(maintain.prune)
reporter_url = at_the_edge(lambda context: logins.reporter_url(context.database, context.settings))


def import_files(settings, paths, league=None, **options):
    return at_the_edge(imports.import_files)(settings, paths, imports.ImportOptions(league, **options))


def scrape_night(settings, topic, as_of=None, leagues=None, reaches_back=False):
    """By default, for the leagues that are on and have the topic."""
    leagues = leagues or [league for league in settings.leagues if topic in league.topics]
    return at_the_edge(scrape.scrape_night)(settings, leagues, topic, reaches_back, as_of=as_of)


def run_night(settings, leagues, as_of=None):
    at_the_edge(night.run_night)(settings, leagues, as_of=as_of)


def rate_night(settings, league, as_of=None):
    at_the_edge(rate.rate_night)(settings, [league], as_of=as_of)


def rate_span(settings, league, first=None, last=None, methods=None):
    return at_the_edge(rate.rate_span)(settings, league, first, methods, as_of=last)


def rate_leagues(settings, leagues, first=None, last=None, methods=None):
    at_the_edge(rate.rate_leagues)(settings, leagues, first, methods, as_of=last)
