"""Serves a world on loopback: https://HOST/PATH is at /HOST/PATH."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

import msgspec

from ranking_core.demo import cricinfo, espn, sportsdataverse
from ranking_core.demo.basketball import LEAGUE
from ranking_core.demo.world import World

_ROBOTS = b"User-agent: *\nDisallow: /*template=results\nCrawl-delay: 15\n"


class Request(NamedTuple):
    host: str
    path: str
    query: dict[str, str]
    headers: Mapping[str, str]


@dataclass(frozen=True)
class Reply:
    status: int = 200
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)
    delay_seconds: float = 0
    is_cut_short: bool = False  # Promises the whole body, sends half and hangs up.


class Mirror(ThreadingHTTPServer):
    """`intercept` turns a request and its reply into the reply to send: tests inject faults there."""

    request_queue_size = 64

    def __init__(self, world: World, today: date | None = None, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.world = world
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = Counter[str]()
        self.intercept: Callable[[Request, Reply], Reply] = lambda _request, reply: reply
        self._today = today
        self._lock = threading.Lock()

    @property
    def today(self) -> date:
        """Games before this date are final. Until it is set, it follows the basketball league's clock."""
        return self._today or datetime.now(LEAGUE.zone).date()

    @today.setter
    def today(self, day: date) -> None:
        self._today = day

    def answer(self, request: Request) -> Reply:
        with self._lock:
            self.calls[request.host] += 1
            try:
                reply = _route(self.world, self.today, request)
            except LookupError:
                reply = _json({"code": 404}, status=404)
            except ValueError, OverflowError:
                reply = _json({"code": 400}, status=400)
        return self.intercept(request, reply)


@contextmanager
def serve(today: date | None = None, world: World | None = None) -> Iterator[Mirror]:
    """Serves a world from a thread, on a free port."""
    with Mirror(world or World(), today) as mirror:
        threading.Thread(target=mirror.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield mirror
        finally:
            mirror.shutdown()


def _json(content: dict[str, Any], status: int = 200) -> Reply:
    return Reply(status, msgspec.json.encode(content), {"Content-Type": "application/json;charset=utf-8"})


def _route(world: World, today: date, request: Request) -> Reply:
    address, query = request.host + request.path, request.query
    match address.removeprefix(f"{espn.SITE}/").removeprefix(f"{espn.CORE}/").split("/"):
        case ["scoreboard"]:
            return _json(espn.scoreboard(world, today, query.get("dates", ""), query.get("limit", "100")))
        case ["summary"]:
            return _json(espn.summary(world, today, query["event"]))
        case ["injuries"]:
            return _json(espn.injuries(world, today))
        case ["teams", team, "roster"]:
            return _json(espn.roster(world, today, team))
        case ["seasons", season, "futures"]:
            return _json(espn.futures(world, today, season))
        case ["events", event, "competitions", _, "odds"]:
            return _json(espn.odds(world, today, event))
        case ["stats.cricinfo.com", "robots.txt"]:
            return Reply(body=_ROBOTS, headers={"Content-Type": "text/plain"})
        case ["stats.cricinfo.com", "ci", "engine", "records", "team", "match_results.html"]:
            page = cricinfo.match_results(world, today, query["class"], query["id"])
            return Reply(body=page.encode(), headers={"Content-Type": "text/html;charset=utf-8"})
        case ["site.web.api.espn.com", "apis", "site", "v2", "sports", "cricket", "scorepanel"]:
            return _json(cricinfo.scorepanel(world, query["dates"]))
        case [*folder, _, "parquet", name] if "/".join(folder) == sportsdataverse.FOLDER:
            return Reply(body=sportsdataverse.parquet_file(world, today, name))
    raise LookupError(address)


class _Handler(BaseHTTPRequestHandler):
    server: Mirror
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # A client that gives up waiting is no fault of the server's.
            super().handle()

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        host, slash, path = url.path.removeprefix("/").partition("/")
        query = dict(parse_qsl(url.query.replace(";", "&")))
        reply = self.server.answer(Request(host, slash + path, query, dict(self.headers)))
        time.sleep(reply.delay_seconds)
        self.send_response(reply.status)
        for name, value in {"Content-Length": str(len(reply.body)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body[: len(reply.body) // 2] if reply.is_cut_short else reply.body)
        self.close_connection |= reply.is_cut_short

    def log_message(self, format: str, *args: Any) -> None:
        """A first load makes thousands of calls, and none is news."""
