"""The page served alone, and what a reader finds on it."""

import csv
import json
from contextlib import contextmanager
from io import StringIO

import requests
from bs4 import BeautifulSoup

from benchmarks.page import page_alone
from ranking_core.store.database import Database
from ranking_core.web.views import VIEWS
from tests.edge import reporter_url

SCRIPT = "<script>alert(1)</script>"
PATHS = [view.path for view in VIEWS]


class Site:
    def __init__(self, settings, root):
        self.settings, self.root = settings, root

    def open(self, address, status=200):
        reply = requests.get(self.root + address)
        assert reply.status_code == status, reply.text
        return BeautifulSoup(reply.text, "lxml")

    def download(self, address):
        return list(csv.DictReader(StringIO(requests.get(self.root + address).content.decode("utf-8-sig"))))

    def change(self, statement):
        with Database(self.settings.database_url) as database:
            database.execute(statement)


@contextmanager
def serving(settings):
    with page_alone(reporter_url(settings), settings) as root:
        yield Site(settings, root)


def text(element):
    return " ".join(element.get_text().split())


def table(page, name):
    """A line per row, as a wide screen shows it."""
    for hidden in page.select(".narrow, .city"):
        hidden.extract()
    rows = page.select(f"#{name} tbody tr")
    return [" | ".join(filter(None, map(text, row.select("th, td")))) for row in rows]


def traces(page, name):
    figure = json.loads(page.select_one(f"#{name} [data-figure]")["data-figure"])
    return figure["data"]
