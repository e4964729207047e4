"""The settings that come from Airflow's Connections and Variables, and so from any secrets backend."""

import os
from functools import cache

from airflow.sdk import Connection, Variable
from airflow.sdk.exceptions import AirflowNotFoundException
from airflow.sdk.log import mask_secret

from ranking_core.settings import CONNECTION, OWN_AIRFLOW, Settings, Task, load_settings
from ranking_core.urls import postgres_url

SECRETS = ("odds_api_key", "alert_url", "reporter_password")
"""Each can be the password of a Connection, or a Variable, named as its setting is in lower case."""
PLAIN = ("contact_url", "backup_folder")
"""Each can be a Variable."""
HOOK_OPTIONS = ("cursor", "dialect", "sqlalchemy_scheme", "sqlalchemy_query")
"""Extras that are meant for Airflow's PostgresHook. Any other goes to libpq."""


@cache
def task_settings() -> Settings:
    """A Connection wins over a Variable, and that over the environment. Each task is a new process."""
    found = {name: _secret(f"rankings_{name}") for name in SECRETS}
    found |= {name: _variable(f"rankings_{name}") for name in PLAIN}
    task = Task(database_url(), has_home=OWN_AIRFLOW in os.environ)
    return load_settings().replace(task=task, **{name: value for name, value in found.items() if value})


def database_url() -> str | None:
    """None without the Connection, or if it names no database: libpq would then choose one."""
    connection = _connection(CONNECTION)
    if connection is None:
        return None
    parameters = {name: value for name, value in connection.extra_dejson.items() if name not in HOOK_OPTIONS}
    if not (name := connection.schema or parameters.get("dbname")):
        return None
    host, port = connection.host, connection.port
    return postgres_url(host, port, connection.login, connection.password, name, parameters)


def _secret(name: str) -> str | None:
    connection = _connection(name)
    if value := (connection and (connection.password or "").strip()) or _variable(name):
        mask_secret(value)
    return value


def _connection(name: str) -> Connection | None:
    try:
        connection: Connection = Connection.get(name)
    except AirflowNotFoundException:
        return None
    return connection


def _variable(name: str) -> str | None:
    return str(Variable.get(name, default=None) or "").strip() or None
