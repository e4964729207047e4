"""Thirty real nights on which everything goes wrong, beside thirty on which nothing does.

It takes minutes, so it runs apart from the suite: `pytest -m drill`.
"""

import gzip
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date, timedelta

import pandas as pd
import psutil
import pytest

from ranking_core.jobs.operate.setup import open_database, owner_url
from ranking_core.local import postgres
from ranking_core.store.database import Database, DatabaseUnavailableError
from tests.drill import faults
from tests.drill.faults import on, status
from tests.edge import reporter_url
from tests.service import Installation, wait_for

pytestmark = pytest.mark.drill

NIGHTS = [date(2022, 11, 21) + timedelta(days=number) for number in range(30)]
KEY = "0dd5ap1key0123456789"
MOVED_GAME = "422200440"
FAULTS = {
    1: on("scoreboard", status(500)),
    2: on("summary", status(403)),
    3: on("/odds", status(429)),
    4: on("summary", faults.stalled, times=1),
    6: on("scoreboard", faults.cut_short),
    7: on("scoreboard", faults.reshaped),
    8: on("summary", faults.reshaped),
    9: on("match_results", status(403)),
    10: on("scoreboard", faults.wrong_score("2022-12-01")),
    11: on("match_results", faults.cut_short),
    12: on("scoreboard", faults.listed_early(MOVED_GAME, "2022-12-04T01:00Z", "STATUS_SCHEDULED")),
    13: on("scoreboard", faults.listed_early(MOVED_GAME, "2022-12-04T01:00Z", "STATUS_POSTPONED")),
    15: on("futures", status(500), times=4),
    16: on("injuries", faults.cut_short, times=1),
    # Not a 429, after which the host is rightly left alone, and the day's injury report is lost.
    **{night: on("scoreboard|parquet", status(403)) for night in (23, 24, 25, 26)},
}
FAILING_NIGHTS = {3, 9, 11, 15, 16, 23, 24, 25, 26}
"""On the other nights on which ESPN fails, sportsdataverse stands in."""
RETRIED_NIGHTS = {15, 16}
"""Undated reports cannot be fetched a day late, so these nights are run again, as Airflow would."""
LAST_NIGHT = {
    "games": "select * from rankings.games where status <> 'postponed' order by game_id",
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
    "season odds": f"select * from rankings.season_odds where as_of = '{NIGHTS[-1]}' order by team",
    "seed odds": f"select * from rankings.seed_odds where as_of = '{NIGHTS[-1]}' order by team, seed",
}
WHAT_A_READER_SEES = """
    select
        (select array[count(*), count(distinct as_of)] from rankings.latest where league = 'nba') as latest,
        (
            select array_agg(distinct teams) from (
                select count(*) as teams from rankings.history
                where league = 'nba' and as_of > '2022-11-15'
                group by method, as_of
            ) as tables
        ) as table_sizes,
        (
            select count(*) from rankings.predictions inner join rankings.publications using (league, as_of)
            where league = 'nba'
        ) as forecasts
"""


class Site:
    """An installation with a replay of its own."""

    def __init__(self, folder, replay):
        self.installation = Installation(
            folder, RANKINGS_MIRROR=replay.url, RANKINGS_ODDS_API_KEY=KEY, RANKINGS_PAST_SEASONS="1"
        )
        self.folder, self.replay, self.settings = folder, replay, self.installation.settings

    def start(self):
        leagues = ("--league=nba", "--league=test-men")
        log = self.folder / f"run-{len(list(self.folder.glob('*.log')))}.log"
        return self.installation.spawn("run", f"--as-of={self.replay.today}", *leagues, output=log)

    def run(self):
        return self.start().wait()

    def rows(self, query):
        with open_database(self.settings) as database:
            return database.rows(query)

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
def site(tmp_path_factory, shared):
    with faults.serve_replay(shared) as replay:
        site = Site(tmp_path_factory.mktemp("drill"), replay)
        try:
            yield site
        finally:
            site.installation.run("down")


def clean_nights(site):
    for night in NIGHTS:
        site.replay.move_to(night)
        assert site.run() == 0, night


def faulty_nights(site):
    for number, night in enumerate(NIGHTS):
        site.replay.move_to(night)
        site.replay.intercept = FAULTS.get(number, faults.no_fault)
        if table := {17: "facts.player_box_scores", 18: "results.live_predictions"}.get(number):
            with site.run_held_at(table) as process:
                process.kill()
        if number == 19:
            with site.run_held_at("results.live_predictions"):
                postgres.stop(site.settings.home)
        runs = [site.start() for _ in range(2 if number in (0, 20) else 1)]
        assert {run.wait() for run in runs} == {int(number in FAILING_NIGHTS)}, night
        if number in RETRIED_NIGHTS:
            assert site.run() == 0, night


def watch(url, is_over):
    """What a reader of the rankings, and a reader of the list of processes, sees until the end."""
    sights, commands = [], set()
    while not is_over.wait(0.1):
        with suppress(DatabaseUnavailableError), Database(url) as database:
            sights += database.rows(WHAT_A_READER_SEES)
        commands |= {" ".join(p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"])}
    return sights, commands


def test_thirty_faulty_nights_end_as_thirty_clean_ones(tmp_path_factory, shared):
    with site(tmp_path_factory, shared) as clean, site(tmp_path_factory, shared) as faulty:
        is_over = threading.Event()
        with ThreadPoolExecutor() as pool:
            watching = pool.submit(watch, reporter_url(faulty.settings), is_over)
            try:
                comparing = pool.submit(clean_nights, clean)
                faulty_nights(faulty)
                comparing.result()
            finally:
                is_over.set()
        assert all(fault.hits for fault in FAULTS.values())

        for name, query in LAST_NIGHT.items():
            ours, theirs = pd.DataFrame(faulty.rows(query)), pd.DataFrame(clean.rows(query))
            assert len(ours), name
            pd.testing.assert_frame_equal(ours, theirs, rtol=0, atol=1e-7, obj=name)
        assert len(faulty.rows("select * from rankings.games where status = 'postponed'")) == 1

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
