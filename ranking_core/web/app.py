"""The routes. All are flat and all links relative, so the app works under any prefix."""

import csv
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from io import StringIO
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, HTTPException, Query, Request, params
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, Response

from ranking_core.errors import InputError, RankingsError
from ranking_core.leagues import League
from ranking_core.store.published import reports
from ranking_core.text import for_spreadsheet
from ranking_core.web.rendering import render
from ranking_core.web.selection import Choice, select
from ranking_core.web.views import VIEWS, NotFoundError, View

# The page shares an origin with Airflow's login cookie, so no script runs but the files below.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'self'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
STATIC_FILES = {path.name: path for path in (Path(__file__).parent / "static").iterdir()} | {
    "plotly.min.js": Path(str(files("plotly") / "package_data" / "plotly.min.js"))
}

ChoiceQuery = Annotated[Choice, Query()]


def create_app(
    reader_url: Callable[[], str], leagues: Sequence[League], dependencies: Sequence[params.Depends] = ()
) -> FastAPI:
    """Shows the `leagues`, and the first by default.

    `dependencies` guard every route. Static files are routes too, since a mount would go unguarded.
    """
    app = FastAPI(dependencies=dependencies, openapi_url=None)
    readers = reports.Readers(reader_url)
    for view in VIEWS:
        app.get(f"/{view.path}")(_page(view, readers, leagues))

    @app.get("/{name}.csv")
    def download(name: str, choice: ChoiceQuery) -> Response:
        if name not in reports.NAMES:
            raise NotFoundError(f"There is no table {name!r}.")
        with readers.snapshot() as database:
            selection = select(database, leagues, choice)
            report = selection.report(name)
            is_simulated = selection.report("warnings").rows[0]["is_simulated"]
        filename = f"{'simulated-' * is_simulated}{selection.league.name}-{name}-{selection.day}.csv"
        return Response(
            _as_csv(report),
            media_type="text/csv",
            headers=HEADERS | {"Content-Disposition": f'attachment; filename="{filename}"'},
        )

    @app.get("/static/{name}")
    def static(name: str) -> Response:
        if name not in STATIC_FILES:
            raise NotFoundError(f"There is no file {name!r}.")
        return FileResponse(STATIC_FILES[name], headers=HEADERS | {"Cache-Control": "private, max-age=86400"})

    app.add_exception_handler(RankingsError, partial(_explain, leagues[0]))
    app.add_exception_handler(RequestValidationError, partial(_explain, leagues[0]))
    app.add_exception_handler(HTTPException, _refuse)
    return app


def _page(view: View, readers: reports.Readers, leagues: Sequence[League]) -> Callable[[Choice], Response]:
    def show(choice: ChoiceQuery) -> Response:
        with readers.snapshot() as database:
            selection = select(database, leagues, choice)
            context: dict[str, Any] = {"view": view, "selection": selection, "template": view.name}
            context |= selection.report("warnings").rows[0] | view.gather(selection)
        return HTMLResponse(render(**context), headers=HEADERS)

    return show


def _as_csv(report: reports.Report) -> bytes:
    """With the byte order mark that Excel needs to read `Jokić`."""
    text = StringIO()
    csv.writer(text).writerows([report.columns, *(map(for_spreadsheet, row.values()) for row in report.rows)])
    return text.getvalue().encode("utf-8-sig")


def _explain(default_league: League, _request: Request, error: Exception) -> Response:
    message = str(error)
    if isinstance(error, RequestValidationError):
        message = " ".join(f"{problem['loc'][1]}: {problem['msg']}." for problem in error.errors())
    is_the_readers = isinstance(error, InputError | RequestValidationError)
    status = 404 if isinstance(error, NotFoundError) else 400 if is_the_readers else 503
    return HTMLResponse(render("error", message=message, league=default_league), status, HEADERS)


def _refuse(request: Request, error: Exception) -> Response:
    """Only the guard raises `HTTPException`: for no login, or one that has expired."""
    assert isinstance(error, HTTPException)
    return HTMLResponse(render("login", address=str(request.url)), error.status_code, HEADERS)
