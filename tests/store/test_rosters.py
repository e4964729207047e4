"""Rosters and absences, from claims to the evidence."""

from datetime import date, timedelta

import pandas as pd
import pytest

from ranking_core.leagues.records import Absence, RosterSpot
from ranking_core.store.claims.origin import Origin
from ranking_core.store.facts.evidence import read_evidence
from ranking_core.store.facts.loading import load
from tests.known_leagues import NBA
from tests.store.test_loading import DAY, GAME, player

NINE = "ABCDEFGHI"


@pytest.fixture
def scrape(database):
    def scrape(*records):
        kinds = {type(record) for record in records}
        frames = {kind: pd.DataFrame([r for r in records if type(r) is kind]) for kind in kinds}
        with database.transaction():
            summary = load(database, NBA, frames, Origin("espn", date(2025, 1, 1)), ("espn", "import"))
        assert not summary.rejects

    return scrape


def roster(days_later, names, team="BOS"):
    return [RosterSpot(DAY + timedelta(days_later), team, name) for name in names]


def test_absences_reach_the_evidence_with_their_reason_and_length(scrape, database):
    empty = read_evidence(database, NBA, 2024)
    scrape(
        Absence(DAY, "BOS", "A", "out", None, "injury", date(2024, 4, 2), True),
        Absence(DAY, "NYK", "B", "probable"),
    )
    evidence = read_evidence(database, NBA, 2024)
    assert evidence.absences.iloc[:, 2:].to_numpy().tolist() == [
        [-1, "out", "injury", pd.Timestamp("2024-04-02"), True],
        [-1, "probable", "", pd.NaT, False],
    ]
    for absences in (empty.absences, evidence.absences):
        assert list(map(str, absences.dtypes.iloc[4:])) == ["str", "datetime64[s]", "bool"]


def test_the_evidence_has_each_list_that_differs_from_its_teams_last(scrape, database):
    scrape(GAME, player("espn:1", "A"))
    scrape(*roster(0, NINE), *roster(1, NINE.lower()), *roster(2, NINE[1:]), *roster(3, NINE))
    scrape(*roster(2, "A", "NYK"), *roster(-365, NINE))
    evidence = read_evidence(database, NBA, 2024)
    lists = evidence.rosters.groupby(["date", "team"], sort=False)["player"].agg(list)
    known = database.value("select player_id from facts.players")
    assert [(day.day, evidence.teams[team], players) for (day, team), players in lists.items()] == [
        (15, "BOS", [-1] * 8 + [known]),
        (17, "BOS", [-1] * 8),
        (17, "NYK", [known]),
        (18, "BOS", [-1] * 8 + [known]),
    ]
    assert len(evidence.as_of(DAY + timedelta(1)).rosters) == 9


def test_a_sources_list_is_stored_once_a_season_and_when_it_changes(scrape, database):
    stored = "select date - %(day)s, count(*) from claims.rosters group by date order by date"
    for days_later, names in [(0, NINE), (1, NINE), (2, NINE[1:]), (3, NINE[1:]), (200, NINE[1:])]:
        scrape(*roster(days_later, names))
    assert database.rows(stored, {"day": DAY}) == [(0, 9), (2, 8), (200, 8)]
    database.execute("delete from results.changes")
    scrape(*roster(3, NINE[1:]))
    assert database.rows("table results.changes") == []
    scrape(*roster(2, NINE))
    assert database.rows(stored, {"day": DAY}) == [(0, 9), (2, 9), (200, 8)]
    assert database.value("select min(affects_from) from results.changes") == DAY + timedelta(2)
