"""A match in a town that is on no list of ours takes its host from whatever has placed its ground."""

from datetime import date

import pandas as pd
import pytest

from ranking_core.leagues import shipped
from ranking_core.leagues.records import Ground, Match
from ranking_core.sources.cricket import cricsheet
from ranking_core.store.claims.origin import Origin
from ranking_core.store.facts.hosts import infer_hosts
from ranking_core.store.facts.loading import load
from tests.sources.samples import cricsheet_json

LEAGUE = shipped()["test-men"]
DAY = date(2012, 9, 4)


def cases(town, oval):
    """What Cricsheet says of the place, and what another source says of it."""
    match = Match("", LEAGUE.name, DAY, DAY, "India", "Kenya", "draw", None, None, None, town, "England")
    return [
        ({"city": town}, match),
        ({"city": town}, match._replace(ground=f"{oval}, {town}")),
        ({"city": town}, Ground("", oval, town, "England")),
        ({"city": town}, Ground("", f"{oval}, {town}", None, "England")),
        ({"city": None, "venue": f"{oval}, {town}"}, match),
        ({"city": None, "venue": f"{oval}, {town}"}, Ground("", oval, None, "England")),
        ({"city": f"St. {town}-on-Sea"}, match._replace(ground=f"St {town} on Sea")),
    ]


@pytest.mark.parametrize("order", [1, -1], ids=["placed afterwards", "placed before"])
def test_any_source_can_place_a_ground(database, order):
    played, placing = [], []
    for number in range(len(cases("", ""))):
        place, record = cases(f"Town{number}", f"Oval{number}")[number]
        played.append(cricsheet.read_match(f"90000{number}.json", cricsheet_json(**place), [LEAGUE]))
        placing.append(record._replace(**{record._fields[0]: f"80000{number}"}))
    assert {match.host for match in played} == {None}
    for source, records in [("cricsheet", played), ("cricinfo", placing)][::order]:
        frames = {
            kind: pd.DataFrame(r for r in records if type(r) is kind) for kind in set(map(type, records))
        }
        with database.transaction():
            load(database, LEAGUE, frames, Origin(source, date(2025, 1, 1)), ("cricinfo", "cricsheet"))
            infer_hosts(database, ["cricinfo", "cricsheet"])
    hosts = dict(database.rows("select game_id, host from rankings.games where not is_neutral"))
    assert hosts == {match.game_id: "England" for match in played}
