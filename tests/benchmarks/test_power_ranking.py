"""The NBA's published table on real history, with the morning injury reports."""

from dataclasses import replace
from datetime import date

import pandas as pd
import pytest

from benchmarks import power_ranking
from benchmarks.power_ranking import NBA, table_on
from ranking_core.jobs.ingest.import_files import import_files
from ranking_core.jobs.publish.simulate import simulate

pytestmark = [pytest.mark.drill, pytest.mark.xdist_group("power_ranking")]


@pytest.fixture(scope="module")
def context(shared):
    with power_ranking.rated_history(shared / "data") as context:
        yield context


def title_chance(context, day, team):
    odds = simulate(replace(context, clock=replace(context.clock, as_of=day)), NBA, seasons=10_000)
    return next(row["title_probability"] for row in odds.rows if row["team"] == team)


def test_the_table_and_the_players_ratings_reach_their_targets(context, shared):
    figures, *_ = power_ranking.measures(context, shared / "data")
    assert figures["big moves a season"] <= 6
    assert figures["next 28 days' margins, from rating"] <= 13.54
    assert figures["next 42 days' efficiency"] <= 3.08
    assert figures["a season's margins, from players"] <= 13.31
    assert figures["the same, from LEBRON"] == pytest.approx(13.359, abs=0.001)
    assert figures["the same, of the closing line"] < figures["log loss"] <= 0.6120


def test_boston_stays_first_while_it_rests_its_starters(context):
    days = pd.date_range("2024-04-10", "2024-04-16")
    assert {table_on(context.database, day)["rank"]["BOS"] for day in days} == {1}


def test_minnesota_has_the_best_defence_and_an_ordinary_offence(context):
    table = table_on(context.database, pd.Timestamp("2024-04-15"))
    ranks = table[["offence", "defence"]].rank(ascending=False).loc["MIN"]
    assert ranks["defence"] == 1
    assert 11 <= ranks["offence"] <= 20


def test_a_star_out_for_the_season_costs_more_of_the_title_than_one_out_for_two_months(context, tmp_path):
    chances = []
    for until in ("2024-04-01", "season"):
        path = tmp_path / "absences.csv"
        path.write_text(f"date,team,player,status,return_date\n2024-02-02,PHI,Joel Embiid,out,{until}\n")
        import_files(context, [path])
        chances.append(title_chance(context, date(2024, 2, 2), "PHI"))
    assert chances[0] > 3 * chances[1]
