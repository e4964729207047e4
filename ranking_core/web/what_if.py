"""The what-if form. Its whole state is in its address, and its answer is stored nowhere."""

from itertools import zip_longest
from threading import Lock
from typing import Any

from ranking_core.errors import InputError
from ranking_core.jobs.clock import Clock
from ranking_core.jobs.context import Context
from ranking_core.jobs.operate.setup import owner_url
from ranking_core.jobs.publish.what_if import Question, what_if
from ranking_core.settings import Settings
from ranking_core.store.database import Database
from ranking_core.web.selection import Selection

_one_at_a_time = Lock()
"""The page shares a process with the API that tasks report to."""


def form(selection: Selection) -> dict[str, Any]:
    choice = selection.choice
    out, moves = _filled(choice.without, choice.until), _filled(choice.player, choice.joins)
    wins = [text.strip() for text in choice.win if text.strip()]
    question = Question([":".join(row).rstrip(":") for row in out], [":".join(row) for row in moves], wins)
    fields = {"without": [row[0] for row in out], "until": [row[1] for row in out], "win": wins}
    fields |= {"player": [row[0] for row in moves], "joins": [row[1] for row in moves]}
    return {
        "out": out,
        "moves": moves,
        "wins": wins,
        "question": question if any(question) else None,
        "address": choice.link("what-if", date=selection.day, method=None, **fields),
        "players": selection.report("player_names").rows,
        "games": selection.report("importance").rows,
    }


def answer(settings: Settings, selection: Selection, question: Question) -> dict[str, Any]:
    """Rating needs the facts, which `reporter` cannot see. So this reads as their owner, and cannot write."""
    try:
        with _one_at_a_time, Database(owner_url(settings)) as database:
            database.forbid_writes()
            context = Context(database, Clock.of(settings, selection.day), settings)
            return {"answer": what_if(context, selection.league, question)}
    except InputError as error:
        return {"fault": str(error)}


def _filled(firsts: list[str], seconds: list[str]) -> list[tuple[str, str]]:
    rows = zip_longest(map(str.strip, firsts), map(str.strip, seconds), fillvalue="")
    return [row for row in rows if any(row)]
