"""How Airflow is configured and called. All of it is environment, so the processes and the workers agree."""

import os
import sys
from base64 import urlsafe_b64encode
from pathlib import Path

import requests

from ranking_core import paths
from ranking_core.local import accounts
from ranking_core.local.home import LOOPBACK, private_folder, secret
from ranking_core.settings import Settings
from ranking_core.urls import for_asyncpg

# The user's own AIRFLOW__ variables override these.
TUNING = {
    # Neither sport has this many tasks at once, so one that hangs always leaves the other a slot.
    "CORE__PARALLELISM": "8",
    "CORE__MAX_ACTIVE_TASKS_PER_DAG": "2",
    "CORE__DAGS_ARE_PAUSED_AT_CREATION": "False",
    "API__ENABLE_SWAGGER_UI": "False",  # It loads scripts from a CDN.
    "CELERY__SYNC_PARALLELISM": "1",
    "CELERY__OPERATION_TIMEOUT": "30",
    "DAG_PROCESSOR__PARSING_PROCESSES": "1",
    "DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "600",
    "DAG_PROCESSOR__PRINT_STATS_INTERVAL": "0",
    "FAB__CACHE_TTL": "0",  # A password that is changed on the command line ends its sessions at once.
    "LOGGING__COLORED_CONSOLE_LOG": "False",
    # A task whose process was killed is tried again after about this long.
    "SCHEDULER__ORPHANED_TASKS_CHECK_INTERVAL": "30",
    "SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "120",
}
CELERY_TUNING = {"CORE__PARALLELISM": "32", "CORE__MAX_ACTIVE_TASKS_PER_DAG": "16"}


def command(*arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", "airflow", *arguments]


def loopback() -> str:
    """The host name that tasks report. Their logs are read from disk, not from a log server."""
    return LOOPBACK


def environment(settings: Settings, database_url: str) -> dict[str, str]:
    """For any Airflow command. `database_url` is that of Airflow's own database."""
    home, location = settings.home, database_url.partition("://")[2]
    tuning = TUNING | (CELERY_TUNING if settings.broker_url else {})
    fixed = {
        "CORE__DAGS_FOLDER": str(paths.DAGS),
        "CORE__PLUGINS_FOLDER": str(home / "airflow" / "plugins"),
        "CORE__LOAD_EXAMPLES": "False",
        "CORE__EXECUTOR": "CeleryExecutor" if settings.broker_url else "LocalExecutor",
        "CORE__HOSTNAME_CALLABLE": f"{__name__}.{loopback.__name__}",
        "CORE__FERNET_KEY": secret(home, "fernet", lambda: urlsafe_b64encode(os.urandom(32)).decode()),
        "API__SECRET_KEY": secret(home, "session"),
        "API_AUTH__JWT_SECRET": secret(home, "jwt", lambda: os.urandom(64).hex()),
        "CELERY__BROKER_URL": settings.broker_url or "",
        "CELERY__RESULT_BACKEND": f"db+postgresql+psycopg2://{location}",
        "DATABASE__SQL_ALCHEMY_CONN": f"postgresql+psycopg2://{location}",
        "DATABASE__SQL_ALCHEMY_CONN_ASYNC": for_asyncpg(database_url),
        "LOGGING__BASE_LOG_FOLDER": str(private_folder(home / "logs") / "tasks"),
        "LOGGING__DAG_PROCESSOR_CHILD_PROCESS_LOG_DIRECTORY": str(home / "logs" / "dags"),
        **accounts.options(home),
    }
    return {
        **_variables(tuning),
        **os.environ,
        **settings.as_environment(),
        **_variables(fixed),
        "AIRFLOW_HOME": str(private_folder(home / "airflow")),
        "AIRFLOW_CONFIG": str(home / "airflow" / "airflow.cfg"),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]),
        "PYTHONUNBUFFERED": "1",
        "no_proxy": ",".join(filter(None, [os.getenv("no_proxy") or os.getenv("NO_PROXY"), LOOPBACK])),
    }


def server_environment(settings: Settings, host: str, port: int) -> dict[str, str]:
    """What the processes of `up` need besides: the UI's address."""
    return client_environment(local_url(host, port)) | _variables(
        {
            "API__HOST": host,
            "API__PORT": str(port),
            "API__BASE_URL": accounts.public_url() or local_url(host, port),
            "API__INSTANCE_NAME": "Power rankings" + (" (demo: simulated data)" if settings.demo else ""),
        }
    )


def api_server_environment(environment: dict[str, str], home: Path) -> dict[str, str]:
    """FAB sends a browser to the base URL to log in. Without one, it stays on the address that it came by."""
    if accounts.are_on(home) and not accounts.public_url():
        return {name: value for name, value in environment.items() if name != "AIRFLOW__API__BASE_URL"}
    return environment


def client_environment(server_url: str) -> dict[str, str]:
    """Where tasks report."""
    return _variables({"CORE__EXECUTION_API_SERVER_URL": f"{server_url.rstrip('/')}/execution/"})


def local_url(host: str, port: int) -> str:
    return f"http://{LOOPBACK if host == '0.0.0.0' else host}:{port}"


def health(server_url: str) -> dict[str, bool]:
    """Whether each component is well, by the API server's names. Empty if that does not answer."""
    with requests.Session() as session:
        session.trust_env = False
        try:
            report = session.get(f"{server_url}/api/v2/monitor/health", timeout=10).json()
            return {name: component["status"] == "healthy" for name, component in report.items()}
        except requests.RequestException, TypeError:
            return {}


def is_ready(server_url: str) -> bool:
    return set(health(server_url).values()) == {True}


def _variables(options: dict[str, str]) -> dict[str, str]:
    return {f"AIRFLOW__{name}": value for name, value in options.items()}
