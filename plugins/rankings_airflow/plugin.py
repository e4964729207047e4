"""Adds "Rankings" to Airflow's menu, behind Airflow's login."""

import os
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Receive, Scope, Send

AIRFLOW_PATH = urlsplit(conf.get("api", "base_url", fallback="/")).path.rstrip("/")


@cache
def guarded_app() -> ASGIApp:
    """Built on the first request: every task loads this file, and none should wait for a web app."""
    from airflow.api_fastapi.core_api.security import requires_authenticated
    from fastapi import Depends

    from ranking_core.settings import load_settings
    from ranking_core.web.app import create_app

    login = Depends(requires_authenticated())
    return create_app(os.environ.get("RANKINGS_REPORTER_URL"), load_settings().leagues, [login])


async def page(scope: Scope, receive: Receive, send: Send) -> None:
    await guarded_app()(scope, receive, send)


def podium(colour: str) -> str:
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="{colour}" '
        'stroke-width="2" stroke-linejoin="round"><path d="M2 21V10h7V3h6v11h7v7zM9 10v11M15 14v7"/></svg>'
    )
    return f"data:image/svg+xml,{quote(drawing)}"


class RankingsPlugin(AirflowPlugin):
    name = "rankings"
    fastapi_apps = [{"name": "rankings", "app": page, "url_prefix": "/rankings"}]  # noqa: RUF012
    external_views = [  # noqa: RUF012
        {
            "name": "Rankings",
            "href": f"{AIRFLOW_PATH}/rankings/",
            "url_route": "rankings",
            "destination": "nav",
            "icon": podium("#7490b8"),  # Shows on the menu's pale blue and on its chosen entry's dark one.
            "icon_dark_mode": podium("#e6ebf3"),
        }
    ]
