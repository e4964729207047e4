"""The whole service: Postgres, Airflow's four processes and, for the demo, its simulated sources."""

import os
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import NoReturn

from ranking_core.errors import InputError, RankingsError
from ranking_core.jobs.clock import Clock
from ranking_core.jobs.ingest.fallback import enabled_sources
from ranking_core.jobs.operate import alerts
from ranking_core.jobs.operate.logins import airflow_environment, reporter_url
from ranking_core.jobs.operate.setup import open_database, owner_url
from ranking_core.local import accounts, airflow, disk, extras
from ranking_core.local.home import ANY_PORT, LOOPBACK, claim_port, is_listening, reserved_port, saved_port
from ranking_core.local.processes import ChildProcess
from ranking_core.local.redaction import redactor
from ranking_core.local.supervisor import Supervisor, stop_all, supervise
from ranking_core.settings import Settings

DEATHS_BEFORE_ALERT = 3
CHECK_SECONDS = 30
CHECKS_BEFORE_RESTART = 10

Say = Callable[[str], None]


@dataclass(frozen=True, repr=False)
class Addresses:
    ui_url: str
    reporter_url: str


def up(
    settings: Settings,
    host: str,
    port: int | None,
    say: Say,
    greet: Callable[[Addresses], None],
    *,
    with_accounts: bool = False,
) -> None:
    """Runs until Ctrl-C or `down`. Calls `greet` once all is ready."""
    if reason := accounts.reason_for(settings.home, host, were_asked_for=with_accounts):
        extras.require("accounts", reason)
    if settings.broker_url:
        extras.require("celery", "RANKINGS_BROKER_URL")
    alerts.check_url(settings)
    Clock.of(settings)  # Refuses a RANKINGS_TODAY in the future.
    if not list(enabled_sources(settings)):
        say("Every source is off, so only what you import will be ranked.")
    elif not settings.contact_url and not settings.demo:
        say(
            "RANKINGS_CONTACT_URL is not set, so the sources cannot tell who is asking, and ESPN may refuse. "
            "Set it to a page, or a mailto: address, where they can reach you."
        )
    if settings.today:
        say(f"Every run stands on the morning of {settings.today}, as RANKINGS_TODAY says.")
    usual = 8081 if settings.demo else 8080
    ports = [port] if port else [saved_port(settings.home, "airflow") or usual, usual, ANY_PORT]
    with supervise(settings.home) as supervisor, reserved_port(settings.home, "airflow", ports, host) as port:
        if settings.demo:
            settings = settings.replace(mirror=f"http://{LOOPBACK}:{claim_port(settings.home, 'demo')}")
        accounts.prepare(settings.home, with_accounts=bool(reason))
        say("Starting Postgres...")
        with open_database(settings) as database:
            addresses = Addresses(airflow.local_url(host, port), reporter_url(database, settings))
            environment = airflow_environment(database, settings)
        environment |= airflow.server_environment(settings, host, port)
        environment["RANKINGS_REPORTER_URL"] = addresses.reporter_url
        say("Starting Airflow...")
        _start_children(supervisor, settings, environment, addresses.ui_url)
        greet(addresses)
        try:
            _watch(supervisor, settings, addresses.ui_url, say)
        except RankingsError as error:
            alerts.report_failure(settings, "rankings up", f"The service has stopped. {error}")
            raise


def down(settings: Settings) -> bool:
    """Stops this home and the demo inside it, and says whether anything was running."""
    stopped = [home for home in {settings.home, settings.replace(demo=True).home} if stop_all(home)]
    return bool(stopped)


def become_worker(settings: Settings, server_url: str | None, slots: int) -> NoReturn:
    """Turns this process into a Celery worker of the service at `server_url`, or else of this home's."""
    extras.require("celery", "A worker")
    if not settings.broker_url:
        raise InputError("A worker needs RANKINGS_BROKER_URL, the same that `rankings up` has.")
    name = f"worker-{os.urandom(4).hex()}"
    arguments = [
        *("celery", "worker", "--skip-serve-logs", "--without-mingle", "--without-gossip"),
        *(f"--concurrency={slots}", f"--celery-hostname={name}@%h"),
        f"--pid={settings.home / 'airflow' / name}.pid",
    ]
    become_airflow(settings, arguments, server_url)


def become_airflow(settings: Settings, arguments: list[str], server_url: str | None = None) -> NoReturn:
    """Turns this process into Airflow's own command, configured as the service is."""
    port = saved_port(settings.home, "airflow")
    if server_url is None and port:
        server_url = airflow.local_url(LOOPBACK, port)
    if server_url is None or not (port or settings.database_url):
        raise InputError(
            f"`rankings up` has never run in {settings.home}. Start it first. "
            "A worker on another machine needs --server and RANKINGS_DATABASE_URL instead."
        )
    if settings.broker_url:
        extras.require("celery", "RANKINGS_BROKER_URL")
    if accounts.are_on(settings.home):
        extras.require("accounts", "A home that has accounts")
    elif arguments[0] in ("users", "roles"):
        raise InputError(
            "This home has only the logins in secrets/. For accounts, start it with `rankings up --accounts`."
        )
    with open_database(settings) as database:
        environment = airflow_environment(database, settings)
    command = airflow.command(*arguments)
    os.execve(command[0], command, environment | airflow.client_environment(server_url))


def _start_children(
    supervisor: Supervisor, settings: Settings, environment: dict[str, str], url: str
) -> None:
    redact = redactor(settings)

    def child(name: str, command: list[str]) -> ChildProcess:
        return ChildProcess(name, command, settings.home, environment, redact)

    def airflow_child(name: str, *options: str) -> ChildProcess:
        return child(name, airflow.command(name, *options))

    world_port = saved_port(settings.home, "demo") if settings.demo else None
    if world_port:
        world = [sys.executable, "-P", "-m", "ranking_core.demo", "--port", str(world_port)]
        supervisor.start(child("demo", world))
    supervisor.run(child("migration", airflow.command("db", "migrate")))
    if accounts.are_on(settings.home):
        program = [sys.executable, "-P", "-m", "rankings_airflow.accounts", str(settings.home)]
        supervisor.run(child("accounts", program))
    # Tasks report to the API server, so it starts before the scheduler and stops after it.
    api_server = airflow_child("api-server", "--proxy-headers")
    api_server.environment = airflow.api_server_environment(environment, settings.home)
    supervisor.start(api_server)
    # All DAGs are known before any runs, or an Asset's first event could find nothing to trigger.
    supervisor.run(child("registration", airflow.command("dags", "reserialize")))
    supervisor.wait(lambda: bool(airflow.health(url)) and (not world_port or is_listening(world_port)))
    supervisor.start(
        airflow_child("scheduler", "--skip-serve-logs"),
        airflow_child("dag-processor"),
        airflow_child("triggerer", "--skip-serve-logs"),
    )
    supervisor.wait(lambda: airflow.is_ready(url))


def _watch(supervisor: Supervisor, settings: Settings, url: str, say: Say) -> None:
    database_url = owner_url(settings)
    failed_checks: Counter[str] = Counter()
    for second in count(1):
        supervisor.pause(1)
        # This starts the embedded server again if it has died.
        if owner_url(settings) != database_url:
            raise RankingsError("Postgres restarted on another port, because its own was taken. Start again.")
        for child in supervisor.revive():
            say(f"{time.strftime('%F %T')} The {child.name} stopped and will be restarted. See {child.log}.")
            if supervisor.deaths[child.name] >= DEATHS_BEFORE_ALERT:
                alerts.report_failure(settings, child.name, f"It keeps stopping.\n{child.last_words()}")
        if second % CHECK_SECONDS == 0:
            if disk.full_disks(settings):  # Airflow may be unable to start the task that would tell of it.
                alerts.report_failure(settings, "", "Nothing can be loaded or published until it has room.")
            _end_hung_children(supervisor, airflow.health(url), failed_checks)


def _end_hung_children(supervisor: Supervisor, health: dict[str, bool], failed_checks: Counter[str]) -> None:
    """A process that lives but has long given no sign of work is killed, and so restarted."""
    for child in supervisor.children:
        is_well = (
            bool(health) if child.name == "api-server" else health.get(child.name.replace("-", "_"), True)
        )
        failed_checks[child.name] = 0 if is_well else failed_checks[child.name] + 1
        if failed_checks[child.name] >= CHECKS_BEFORE_RESTART:
            del failed_checks[child.name]
            child.kill()
