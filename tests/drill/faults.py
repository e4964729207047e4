"""The simulated world and real history behind servers that can go wrong, and the ways in which they do."""

import json
import re
import runpy
import threading
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, reduce

from ranking_core.demo import Reply, World
from ranking_core.demo.server import Mirror


@cache
def replay_tool(shared):
    return runpy.run_path(str(shared / "tools/replay_sources.py"))


class Simulation(Mirror):
    def __init__(self):
        super().__init__(World())

    def move_to(self, day):
        self.today = day

    def answer(self, request):
        if "apiKey" in request.query:  # Neither world has an Odds API. This one is careless with its key.
            return Reply(body=f"No such key: {request.query['apiKey']}".encode())
        return self._answer(request)

    def _answer(self, request):
        return super().answer(request)


class Replay(Simulation):
    def __init__(self, shared):
        super().__init__()
        self.data, self.tool = shared / "data", replay_tool(shared)

    def move_to(self, day):
        self.today, self.routes = day, self.tool["Sources"](self.data, day.isoformat()).routes()

    def _answer(self, request):
        return self.intercept(request, self._true_reply(request))

    def _true_reply(self, request):
        for pattern, route in self.routes.items():
            if match := re.fullmatch(pattern, request.host + request.path):
                try:
                    content = route(request.query, *match.groups())
                except self.tool["Refusal"] as refusal:
                    return Reply(refusal.args[0])
                return Reply(body=self.tool["encoded"](content)[1])
        return Reply(404)


@contextmanager
def serving(sources):
    with sources:
        threading.Thread(target=sources.serve_forever, daemon=True).start()
        try:
            yield sources
        finally:
            sources.shutdown()


def all_of(faults):
    return lambda request, reply: reduce(lambda so_far, fault: fault(request, so_far), faults, reply)


def on(page, change, times=None):
    """A fault that passes the replies for addresses with the pattern `page` in them through `change`."""

    def fault(request, reply):
        if not re.search(page, request.host + request.path) or fault.hits == times:
            return reply
        fault.hits += 1
        return change(reply)

    fault.hits = 0
    return fault


def status(code):
    return lambda _reply: Reply(code, b'{"events": [], "items": []}')


def cut_short(reply):
    return replace(reply, is_cut_short=True)


def reshaped(reply):
    return Reply(body=b'{"data": %b}' % reply.body)


def stalled(reply):
    return replace(reply, delay_seconds=35)


def with_events(change):
    """Lets `change` edit each event of a scoreboard in place."""

    def edit(reply):
        content = json.loads(reply.body)
        for event in content["events"]:
            change(event, event["competitions"][0])
        return Reply(body=json.dumps(content).encode())

    return edit


def wrong_score(utc_day):
    def spoil(event, competition):
        if event["date"].startswith(utc_day):
            competition["competitors"][0]["score"] = "171"

    return with_events(spoil)


def listed_early(event_id, start, status_name):
    """Lists a game under another id and an earlier date, as before its postponement."""

    def move(event, competition):
        if event["id"] == event_id:
            event.update(id="1", date=start)
            competition["status"] = {"type": {"name": status_name, "completed": False}}

    return with_events(move)
