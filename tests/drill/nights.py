"""Runs nights on which things go wrong beside the same nights without a fault, and compares the ends."""

import gzip
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import NamedTuple

import pandas as pd
import psutil

from ranking_core.jobs.operate.setup import open_database, owner_url
from ranking_core.local import postgres
from ranking_core.store.database import Database, DatabaseUnavailableError
from tests.drill import faults
from tests.edge import read_status, reporter_url
from tests.service import Installation, wait_for

KEY = "0dd5ap1key0123456789"
LAST_NIGHT = {
    "games": "select * from rankings.games order by game_id",
    # Those of a game that was scored over three days late come from the archive.
    "box scores": "select to_jsonb(b) - 'source' as box from rankings.box_scores as b order by game_id, team",
    "players": """
        select to_jsonb(p) - 'source' - 'player_id' as line from rankings.player_box_scores as p
        order by game_id, player_name
    """,
    "lines": "select * from rankings.lines order by game_id",
    "title odds": "select * from rankings.futures order by date, team",
    "ratings": "select * from rankings.history order by league, method, as_of, team",
    "forecasts": "select * from rankings.predictions order by game_id, method",
    "season odds": "select * from rankings.season_odds where as_of = %(last)s order by team",
    "dates of the odds": "select distinct as_of from rankings.season_odds order by 1",
    "seed odds": "select * from rankings.seed_odds where as_of = %(last)s order by team, seed",
}
FULL_DISK = """
    create function results.refuse() returns trigger language plpgsql as
    $$ begin raise 'could not extend file' using errcode = 'disk_full'; end $$;
    create trigger refuse before insert on results.ratings execute function results.refuse()
"""
WHAT_A_READER_SEES = """
    select
        (select array[count(*), count(distinct as_of)] from rankings.latest where league = 'nba') as latest,
        (
            select array_agg(distinct teams) from (
                select count(*) as teams from rankings.history
                where league = 'nba' and as_of > %(since)s
                group by method, as_of
            ) as tables
        ) as table_sizes,
        (
            select count(*) from rankings.predictions inner join rankings.publications using (league, as_of)
            where league = 'nba'
        ) as forecasts
"""


class Night(NamedTuple):
    faults: Sequence[Callable] = ()
    fails: bool = False
    """Where ESPN fails and the night does not, sportsdataverse stands in."""
    is_retried: bool = False
    """Undated reports cannot be fetched a day late, so the night is run again, as Airflow would."""
    killed_at: Sequence[str] = ()
    """Before the night's own run, one is killed as it writes to each of these tables."""
    loses_postgres: bool = False
    runs_at_once: int = 1
    before: Callable | None = None
    """What a user does to the site first."""
    fills_the_disk: bool = False
    """In a first run. Postgres then refuses a write as it does on a full disk."""
    is_unwell: bool | None = None
    """Whether `status` must fail afterwards, or pass."""


class Site:
    """An installation with sources of its own."""

    def __init__(self, folder, sources):
        self.installation = Installation(
            folder, RANKINGS_MIRROR=sources.url, RANKINGS_ODDS_API_KEY=KEY, RANKINGS_PAST_SEASONS="1"
        )
        self.folder, self.sources, self.settings = folder, sources, self.installation.settings

    def start(self):
        leagues = ("--league=nba", "--league=test-men")
        log = self.folder / f"run-{len(list(self.folder.glob('*.log')))}.log"
        return self.installation.spawn("run", f"--as-of={self.sources.today}", *leagues, output=log)

    def run(self):
        return self.start().wait()

    def rows(self, query, **values):
        with open_database(self.settings) as database:
            return database.rows(query, values or None)

    def execute(self, statement):
        with open_database(self.settings) as database:
            database.execute(statement)

    def command(self, *arguments):
        result = self.installation.run(*arguments)
        assert "Traceback" not in result.stderr
        return result.returncode

    def is_well(self):
        """But for the Odds API, which neither world has."""
        problems = read_status(
            self.settings.replace(mirror=self.sources.url, today=self.sources.today)
        ).problems
        return all("odds_api" in problem for problem in problems)

    @contextmanager
    def run_held_at(self, table):
        """Gives a run that has done part of a transaction, and waits to write to `table`."""
        holder = Database(owner_url(self.settings))
        holder.execute(f"begin; lock table {table} in exclusive mode")
        process = self.start()
        waiting = f"select 1 from pg_locks where not granted and relation = '{table}'::regclass"
        wait_for(lambda: self.rows(waiting), f"a write to {table}")
        yield process
        holder.connection.close()
        assert process.wait() != 0


@contextmanager
def site(tmp_path_factory, sources):
    with faults.serving(sources):
        site = Site(tmp_path_factory.mktemp("drill"), sources)
        try:
            yield site
        finally:
            site.installation.run("down")


def clean_nights(site, days):
    for day in days:
        site.sources.move_to(day)
        assert site.run() == 0, day


def faulty_nights(site, nights):
    for day, night in nights.items():
        site.sources.move_to(day)
        site.sources.intercept = faults.all_of(night.faults)
        if night.before:
            night.before(site)
        if night.fills_the_disk:
            site.execute(FULL_DISK)
            assert site.run() == 1, day
            site.execute("drop function results.refuse cascade")
            assert not site.is_well(), day
        for table in night.killed_at:
            with site.run_held_at(table) as process:
                process.kill()
        if night.loses_postgres:
            with site.run_held_at("results.live_predictions"):
                postgres.stop(site.settings.home)
        runs = [site.start() for _ in range(night.runs_at_once)]
        assert {run.wait() for run in runs} == {int(night.fails)}, day
        assert all(fault.hits for fault in night.faults), day
        if night.is_retried:
            assert site.run() == 0, day
        if night.is_unwell is not None:
            assert site.is_well() != night.is_unwell, day


def watch(url, since, is_over):
    """What a reader of the rankings, and a reader of the list of processes, sees until the end."""
    sights, commands = [], set()
    while not is_over.wait(0.1):
        with suppress(DatabaseUnavailableError), Database(url) as database:
            sights += database.rows(WHAT_A_READER_SEES, {"since": since})
        commands |= {" ".join(p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"])}
    return sights, commands


def check_faulty_nights_end_as_clean_ones(tmp_path_factory, new_sources, nights):
    """`nights` has a `Night` for each date."""
    with site(tmp_path_factory, new_sources()) as clean, site(tmp_path_factory, new_sources()) as faulty:
        is_over, since = threading.Event(), min(nights) - timedelta(days=6)
        with ThreadPoolExecutor() as pool:
            watching = pool.submit(watch, reporter_url(faulty.settings), since, is_over)
            try:
                comparing = pool.submit(clean_nights, clean, nights)
                faulty_nights(faulty, nights)
                comparing.result()
            finally:
                is_over.set()

        for name, query in LAST_NIGHT.items():
            ours, theirs = (pd.DataFrame(each.rows(query, last=max(nights))) for each in (faulty, clean))
            assert len(ours), name
            pd.testing.assert_frame_equal(ours, theirs, rtol=0, atol=1e-7, obj=name)
        assert faulty.is_well()

        sights, commands = watching.result()
        published = [sight for sight in sights if sight.latest != [0, 0]]
        assert published
        assert sights[-len(published) :] == published
        assert all(s.latest == [30, 1] and s.table_sizes == [30] and s.forecasts for s in published)

        logs = [path.read_text() for path in faulty.folder.rglob("*.log")]
        replies = faulty.rows("select url, page::text, body_gzip from ingest.replies")
        saved = [f"{reply.url} {reply.page} {gzip.decompress(reply.body_gzip)}" for reply in replies]
        everything = "\n".join([*logs, *saved, *commands, str(faulty.rows("table rankings.feeds"))])
        assert "No such key: ***" in everything
        assert "Traceback" not in everything
        for secret in [KEY, *(path.read_text() for path in faulty.settings.home.glob("secrets/*"))]:
            assert secret not in everything
