"""The Rankings page, behind Airflow's login."""

import os
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from airflow.configuration import conf

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Receive, Scope, Send

ADDRESS = urlsplit(conf.get("api", "base_url", fallback="/")).path.rstrip("/") + "/rankings/"


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    await _guarded_app()(scope, receive, send)


@cache
def _guarded_app() -> ASGIApp:
    """Built on the first request: every task loads the plugin, and none should wait for a web app."""
    from airflow.api_fastapi.core_api.security import requires_authenticated
    from fastapi import Depends

    from ranking_core.settings import load_settings
    from ranking_core.web.app import create_app

    return create_app(_reader_url, load_settings().leagues, [Depends(requires_authenticated())])


def _reader_url() -> str:
    """`up` gives the reporter's. Otherwise it is the Connection's, in transactions that are read-only."""
    from ranking_core.settings import Task
    from rankings_airflow.connections import database_url

    return os.environ.get("RANKINGS_REPORTER_URL") or Task(database_url()).url()
