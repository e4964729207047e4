"""The four methods of Daud and Muhammad."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ranking_core.leagues.evidence import DAY, as_days
from ranking_core.methods.cricket.matches import own_format
from ranking_core.methods.cricket.paper import Window
from ranking_core.methods.cricket.weighted_teamrank import WEIGHTS, weighted_links
from tests.methods.cricket.worlds import FULL_MEMBERS, LAST_DAY, daily, histories, match, rated, table, world

METHODS = ("t_index", "teamrank", "weighted_teamrank", "unified_teamrank")
EVERYONE_PLAYS = [match("2021-01-01", "Australia", team, "draw") for team in FULL_MEMBERS[1:]]


def defeats(matches):
    """Loser, winner and the match."""
    sides = {0: ("home", "away"), 1: ("away", "home")}
    return [(*map(one.get, sides[one["home_result"]]), one) for one in matches if one["home_result"] in sides]


def test_the_papers_t_index_example():
    by_wickets = daily("2022-01-01", 8, "India", "England", "6 wickets")
    by_runs = [
        *daily("2022-02-01", 6, "India", "England", "70 runs"),
        match("2022-03-01", "England", "India", "-50 runs"),
    ]
    # 48 wickets and 470 runs. The paper prints 7.14, having cut its roots to two places.
    assert table("t_index", world(by_wickets + by_runs))["India"] == pytest.approx(7.15, abs=0.005)


def test_a_win_by_an_innings_counts_its_runs():
    evidence = world([match("2022-01-01", "India", "England", "64 innings")], "test-men")
    assert table("t_index", evidence)["India"] == 2


def test_the_papers_weighted_example():
    """Ten defeats each: by 200 runs and 30 wickets in all, and by 100 runs and 15 wickets."""
    margins = {"Australia": ("40 runs", "6 wickets"), "Bangladesh": ("20 runs", "3 wickets")}
    matches = [
        one
        for team, both in margins.items()
        for by in both
        for one in daily("2022-01-01", 5, "India", team, by)
    ]
    days = as_days([LAST_DAY])
    window = Window(own_format(world(matches), days[0]), days, days - 1000 * DAY, np.ones((1, 4)))
    per_defeat = weighted_links(window, WEIGHTS)[0, :2, 3] / 10
    assert per_defeat == pytest.approx(
        [1 / (60 * 10 + 20 * 200 + 20 * 30), 1 / (60 * 10 + 20 * 100 + 20 * 15)]
    )
    without_margins = {"match_weight": 1, "runs_weight": 0, "wickets_weight": 0}
    assert weighted_links(window, without_margins)[0, :2, 3] / 10 * 100 == pytest.approx([0.1, 0.1])


@settings(max_examples=25)
@given(histories(FULL_MEMBERS), st.floats(0.05, 0.95))
def test_teamrank_is_networkxs_pagerank(matches, damping):
    graph = nx.MultiDiGraph([sides[:2] for sides in defeats(matches)])
    graph.add_nodes_from(FULL_MEMBERS)
    expected = nx.pagerank(graph, alpha=damping, tol=1e-12, max_iter=5000)
    ours = table(
        "teamrank", world(matches + EVERYONE_PLAYS, teams=FULL_MEMBERS), damping=damping, min_matches=1
    )
    assert ours.to_dict() == pytest.approx(expected)


@settings(max_examples=20)
@given(histories(FULL_MEMBERS))
def test_the_weighted_and_unified_ranks_solve_the_papers_equations(matches):
    matches = [*matches, *EVERYONE_PLAYS, match("2022-01-01", "India", "England")]
    evidence = world(matches, teams=FULL_MEMBERS)
    outlinks = dict.fromkeys(FULL_MEMBERS, 0.0)
    for loser, _, one in defeats(matches):
        outlinks[loser] += 60 + 20 * np.nansum([one["margin_runs"], one["margin_wickets"]])

    def iterated(jumps):
        scores = jumps
        for _ in range(20):
            last, scores = scores, {team: 0.15 * jump for team, jump in jumps.items()}
            for loser, winner, _ in defeats(matches):
                scores[winner] += 0.85 * last[loser] / outlinks[loser]
        return np.array(list(scores.values()))

    index = table("t_index", evidence, min_matches=1)
    unified = iterated((index / index.sum()).to_dict())
    assert table("unified_teamrank", evidence, min_matches=1).to_numpy() == pytest.approx(
        unified / unified.sum()
    )
    won = iterated(dict.fromkeys(FULL_MEMBERS, 1 / 4)) - 0.15 / 4
    assert table("weighted_teamrank", evidence, min_matches=1).to_numpy() == pytest.approx(won / won.sum())


@pytest.mark.parametrize("name", METHODS)
def test_one_win_over_a_side_that_seldom_plays_does_not_top_the_table(name):
    rivalry = daily("2022-01-01", 9, "India", "England") + daily("2022-02-01", 1, "England", "India")
    matches = [
        *rivalry,
        *daily("2022-03-01", 8, "India", "Bangladesh"),
        match("2022-04-01", "Bangladesh", "Australia", "1 runs"),
    ]
    assert table(name, world(matches)).idxmax() == "India"


@pytest.mark.parametrize("name", METHODS)
def test_a_match_leaves_after_four_years(name):
    evidence = world([match("2018-06-01", "India", "England"), match("2022-01-01", "England", "India")])
    ratings = rated(name, evidence, ["2022-06-01", "2022-06-02"])
    india, england = (evidence.teams.index(team) for team in ("India", "England"))
    assert ratings.games[:, india].tolist() == [2, 1]
    assert ratings.rating[0, india] == pytest.approx(ratings.rating[0, england])
    assert ratings.rating[1, india] < ratings.rating[1, england]
