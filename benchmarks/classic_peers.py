"""Times the ratings after every day of a season, beside elote, rankit and networkx.

Run as `python -m benchmarks.classic_peers [--days N] [--repeats N]`. It needs no data. The tests use these
peers too.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import networkx as nx
import numpy as np
import pandas as pd
import typer
from elote import ColleyMatrixCompetitor, EloCompetitor, MasseyCompetitor
from rankit.Ranker import ColleyRanker, MarkovRanker, MasseyRanker
from rankit.Table import Table
from threadpoolctl import threadpool_limits

from benchmarks.simulated_nba import simulated_season
from ranking_core.leagues.evidence import Days, Evidence, Floats
from ranking_core.methods import method_of
from ranking_core.methods.core.method import result_days

Peer = Callable[[Evidence, Days], Callable[[], Floats]]
"""Puts the games in a library's own form, which is not timed, and gives the work that is."""


def ours(name: str, evidence: Evidence, days: Days) -> Callable[[], Floats]:
    """Timed from the table of games, with nothing cached."""
    method = method_of(evidence.league, name)
    return lambda: method.rate(replace(evidence), days, method.defaults, {}).rating


def _new_games(evidence: Evidence, days: Days) -> list[list[list[int]]]:
    """For each day, the games that became known: winner, loser, and their points."""
    games = evidence.played[["home", "away", "home_points", "away_points"]].to_numpy(int)
    games = np.where(games[:, 2:3] > games[:, 3:], games, games[:, [1, 0, 3, 2]])
    known = np.searchsorted(result_days(evidence), days, side="right")
    return [part.tolist() for part in np.split(games, known)[:-1]]


def elote(competitor: Callable[[], Any], evidence: Evidence, days: Days) -> Callable[[], Floats]:
    new_games, has_scores = _new_games(evidence, days), competitor is MasseyCompetitor

    def work() -> Floats:
        teams, ratings = [competitor() for _ in evidence.teams], []
        for games in new_games:
            for winner, loser, *scores in games:
                teams[winner].beat(teams[loser], scores=scores if has_scores else None)
            ratings.append([team.rating for team in teams])
        return np.array(ratings)

    return work


def rankit(ranker: Callable[[], Any], evidence: Evidence, days: Days) -> Callable[[], Floats]:
    columns = ["home", "away", "home_points", "away_points"]
    games = evidence.played
    tables = [Table(games.loc[games["counts_from"] <= day, columns], col=columns) for day in days]

    def work() -> Floats:
        ratings = [ranker().rank(table).set_index("name")["rating"] for table in tables]
        return pd.DataFrame(ratings).reindex(columns=range(len(evidence.teams))).to_numpy()

    return work


def networkx(evidence: Evidence, days: Days, tolerance: float = 1e-6) -> Callable[[], Floats]:
    new_games, teams = _new_games(evidence, days), range(len(evidence.teams))

    def work() -> Floats:
        lost_by, ratings = np.zeros((len(teams), len(teams))), []
        for games in new_games:
            for winner, loser, more, fewer in games:
                lost_by[loser, winner] += more - fewer
            graph = nx.from_numpy_array((lost_by - lost_by.T).clip(0), create_using=nx.DiGraph)
            scores = nx.pagerank(graph, alpha=0.85, tol=tolerance, max_iter=1000)
            ratings.append([scores[team] for team in teams])
        return np.array(ratings)

    return work


PEERS: dict[str, dict[str, Peer]] = {
    "massey": {"elote": partial(elote, MasseyCompetitor), "rankit": partial(rankit, MasseyRanker)},
    "colley": {"elote": partial(elote, ColleyMatrixCompetitor), "rankit": partial(rankit, ColleyRanker)},
    "pagerank": {"rankit": partial(rankit, MarkovRanker), "networkx": networkx},
    "elo": {"elote": partial(elote, partial(EloCompetitor, initial_rating=1500, k_factor=20))},
}


def _cpu_milliseconds(work: Callable[[], Floats]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def main(
    days: Annotated[int | None, typer.Option(min=1, help="Only the season's first days.")] = None,
    repeats: Annotated[int, typer.Option(min=1)] = 3,
) -> None:
    season = simulated_season(2016)
    regular = replace(season, games=season.games.query("stage == 'regular'"))
    mornings = np.unique(result_days(regular))[:days]
    evidence = replace(regular, games=regular.games[result_days(regular) <= mornings[-1]])
    print(
        f"{len(evidence.games):,} games, {len(mornings)} days; median CPU time of {repeats} alternating runs"
    )
    for name, peers in PEERS.items():
        works = [ours(name, evidence, mornings), *(peer(evidence, mornings) for peer in peers.values())]
        mine, *theirs = np.median([list(map(_cpu_milliseconds, works)) for _ in range(repeats)], axis=0)
        others = (
            f"{peer} {ms:.1f} ms, {ms / mine:.1f} times ours" for peer, ms in zip(peers, theirs, strict=True)
        )
        print(f"{name}: {mine:.1f} ms", *others, sep="; ")


if __name__ == "__main__":
    with threadpool_limits(1):
        typer.run(main)
