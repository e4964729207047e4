"""Times a demo's first start, until every league has a ranking. Run it beside `up`, on a new home:

rankings up --demo & python -m benchmarks.first_start
"""

import time
from contextlib import suppress

import psutil

from ranking_core.jobs.operate.setup import open_database
from ranking_core.local import postgres
from ranking_core.settings import Settings, load_settings


def cpu_seconds(leader: psutil.Process) -> float:
    """Of a process and all its descendants, those that have ended included."""
    total = 0.0
    for process in (leader, *leader.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def main(settings: Settings) -> None:
    while not postgres.is_running(settings.home):
        time.sleep(0.5)
    pid_files = (settings.home / "up.pid", settings.home / "postgres/postmaster.pid")
    up, server = (psutil.Process(int(path.read_text().split()[0])) for path in pid_files)
    with open_database(settings) as database:
        for label, leagues in (("a first league", 1), ("every league", len(settings.leagues))):
            while database.value("select count(distinct league) from rankings.latest") < leagues:
                time.sleep(0.5)
            seconds, work = time.time() - up.create_time(), cpu_seconds(up) + cpu_seconds(server)
            print(f"{label}: {seconds:.0f} s, {work:.0f} CPU-s", flush=True)


if __name__ == "__main__":
    main(load_settings().replace(demo=True))
