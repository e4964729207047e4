"""What the package adds to any Airflow: "Rankings" in its menu, and a note on each of the service's runs."""

from urllib.parse import quote

from airflow.plugins_manager import AirflowPlugin

from rankings_airflow import notes, page


def podium(colour: str) -> str:
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="{colour}" '
        'stroke-width="2" stroke-linejoin="round"><path d="M2 21V10h7V3h6v11h7v7zM9 10v11M15 14v7"/></svg>'
    )
    return f"data:image/svg+xml,{quote(drawing)}"


class RankingsPlugin(AirflowPlugin):
    name = "rankings"
    listeners = [notes]  # noqa: RUF012
    fastapi_apps = [{"name": "rankings", "app": page.app, "url_prefix": "/rankings"}]  # noqa: RUF012
    external_views = [  # noqa: RUF012
        {
            "name": "Rankings",
            "href": page.ADDRESS,
            "url_route": "rankings",
            "destination": "nav",
            "icon": podium("#7490b8"),  # Shows on the menu's pale blue and on its chosen entry's dark one.
            "icon_dark_mode": podium("#e6ebf3"),
        }
    ]
