"""Times each view of the page against Airflow's own list of DAGs, on the same server.

python -m benchmarks.page [FOLDER]       imports and rates the folder in a scratch home
python -m benchmarks.page --running      uses the `rankings up` that is running, and its data
"""

import argparse
import os
import socket
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

import requests
import uvicorn

from ranking_core.errors import RankingsError
from ranking_core.jobs.context import open_context
from ranking_core.jobs.ingest.import_files import import_files
from ranking_core.jobs.operate import logins
from ranking_core.jobs.publish.rate import rate_leagues
from ranking_core.jobs.publish.simulate import simulate
from ranking_core.leagues import League, default_leagues, shipped
from ranking_core.local.home import LOOPBACK, is_listening, saved_port, secret
from ranking_core.service import down
from ranking_core.settings import Settings, load_settings
from ranking_core.store.database import Database
from ranking_core.web.app import create_app
from ranking_core.web.views import VIEWS

DAG_LIST = "Airflow's DAG list"
TARGET = 3


def busy_day(url: str) -> date:
    """The newest mid-January with NBA games, when every table of the page is full."""
    query = "select max(game_date) from games where league = 'nba' and to_char(game_date, 'MM-DD') = '01-15'"
    with Database(url) as database:
        day: date = database.value(f"select coalesce(({query} and status = 'final'), current_date)")
    return day


def addresses(root: str, url: str) -> dict[str, str]:
    """Each view of the NBA, and of the cricket league with the most teams."""
    queries = {"nba": f"league=nba&date={busy_day(url)}", "t20i-men": "league=t20i-men"}
    return {
        f"{view.name}, {league}": f"{root}/{view.path}?{query}"
        for league, query in queries.items()
        for view in VIEWS
    }


def median_seconds(session: requests.Session, urls: Mapping[str, str], repeats: int) -> dict[str, float]:
    """In turns, so that other work on the machine slows all alike. The first round only warms up."""
    seconds = defaultdict(list)
    for _ in range(1 + repeats):
        for name, url in urls.items():
            start = time.perf_counter()
            session.get(url).raise_for_status()
            seconds[name].append(time.perf_counter() - start)
    return {name: median(times[1:]) for name, times in seconds.items()}


@contextmanager
def page_alone(reporter_url: str, leagues: Sequence[League]) -> Iterator[str]:
    """Serves the page on loopback, without Airflow around it, and gives its address."""
    server = uvicorn.Server(uvicorn.Config(create_app(lambda: reporter_url, leagues), log_config=None))
    with socket.create_server((LOOPBACK, 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def view_seconds(reporter_url: str, repeats: int) -> dict[str, float]:
    with page_alone(reporter_url, default_leagues()) as root, requests.Session() as session:
        return median_seconds(session, addresses(root, reporter_url), repeats)


@contextmanager
def scratch_service(data: Path) -> Iterator[Settings]:
    """Its DAGs stay paused, and its mirror refuses every call."""
    with TemporaryDirectory() as home:
        settings = Settings(home_dir=home, mirror=f"http://{LOOPBACK}:0")
        paused = {"AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "True"}
        try:
            with open_context(settings) as context:
                import_files(context, [data])
                rate_leagues(context, settings.leagues)
                day = busy_day(logins.reporter_url(context.database, settings))
                simulate(context.on(day), shipped()["nba"])
            service = subprocess.Popen(
                [Path(sys.executable).with_name("rankings"), "up"],
                env=os.environ | settings.as_environment() | paused,
                stdout=subprocess.PIPE,
                text=True,
            )
            if not any("Ctrl-C" in line for line in service.stdout or ()):
                raise RankingsError("`rankings up` did not start.")
            yield settings
        finally:
            down(settings)


def compare(settings: Settings, repeats: int) -> None:
    port = saved_port(settings.home, "airflow")
    if not (port and is_listening(port)):
        raise RankingsError("`rankings up` is not running.")
    server = f"http://{LOOPBACK}:{port}"
    with open_context(settings) as context:
        urls = addresses(f"{server}/rankings", logins.reporter_url(context.database, settings))
    with requests.Session() as session:
        login = {"username": "viewer", "password": secret(settings.home, "viewer")}
        token = session.post(f"{server}/auth/token", json=login).json()["access_token"]
        session.headers["Authorization"] = f"Bearer {token}"
        seconds = median_seconds(session, {DAG_LIST: f"{server}/api/v2/dags"} | urls, repeats)
        dags = session.get(f"{server}/api/v2/dags").json()["total_entries"]
    print(f"Medians of {repeats}. The list has {dags} DAGs. The target is a ratio under {TARGET}.")
    for name, value in seconds.items():
        print(f"{name:20} {1000 * value:6.1f} ms {value / seconds[DAG_LIST]:5.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--running", action="store_true")
    parser.add_argument("--repeats", type=int, default=31)
    options = parser.parse_args()
    try:
        with nullcontext(load_settings()) if options.running else scratch_service(options.folder) as settings:
            compare(settings, options.repeats)
    except RankingsError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
