"""What analysts read, as `reporter`: the main relations, the example reports and the page's views."""

import os
import sys
from functools import cache, partial

from benchmarks.page import view_seconds
from benchmarks.speed.costs import Cost, call_cost, middle
from benchmarks.speed.installation import Installation, Measure
from ranking_core import paths
from ranking_core.store.database import Database
from ranking_core.web.views import VIEWS

_HISTORY = "select * from history where league = 'nba' and method = 'power' and team = 'BOS'"
QUERIES = {
    "latest": "select * from latest",
    "on_date": "select * from on_date('nba', {today} - 70)",
    "a team's last year": _HISTORY + " and as_of > {today} - 365",
    "a team's whole history": _HISTORY,
    **{path.name: path.read_text() for path in sorted((paths.SQL / "reports").glob("*.sql"))},
}
LEAST_SECONDS = 0.3
"""A quick query is repeated for this long."""
_VIEW_ALL = "import os, benchmarks.page; benchmarks.page.view_seconds(os.environ['REPORTER_URL'], 1)"

_view_seconds = cache(view_seconds)


def _query(text: str, installation: Installation) -> Cost:
    _ = installation.rated
    with Database(installation.reporter_url()) as database:
        read = partial(database.rows, text.replace("{today}", f"date '{installation.today}'"))
        costs = [call_cost(read)]
        while sum(cost.seconds for cost in costs) < LEAST_SECONDS:
            costs.append(call_cost(read))
    return Cost(middle(costs).seconds)


def _view(name: str, installation: Installation) -> Cost:
    """In the slower of the NBA and the largest cricket league."""
    _ = installation.rated
    seconds = _view_seconds(installation.reporter_url(), installation.repeats)
    return Cost(max(value for address, value in seconds.items() if address.startswith(f"{name},")))


def _start_and_view_all(installation: Installation) -> Cost:
    _ = installation.rated
    environment = os.environ | {"REPORTER_URL": installation.reporter_url()}
    return installation.process(sys.executable, "-c", _VIEW_ALL, environment=environment)


FEATURES: dict[str, Measure] = {
    **{f"SQL {name}": partial(_query, text) for name, text in QUERIES.items()},
    **{f"page {view.name}": partial(_view, view.name) for view in VIEWS},
    "page, from a cold start": _start_and_view_all,
}
