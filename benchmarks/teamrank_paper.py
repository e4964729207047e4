"""Rebuilds Tables 3 to 5 of "Learning to Rank Sports Teams on a Graph", ours beside the published figures.

Run as `python -m benchmarks.teamrank_paper [DATA]`. Teams are rated on the first half of a regular season,
with nothing from the season before. TeamRank learns on the paper's six training seasons alone.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import pandas as pd
import typer
from scipy.stats import kendalltau

from benchmarks.imported import DATA, imported
from ranking_core.errors import InputError
from ranking_core.jobs.context import open_context
from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import Evidence, Floats
from ranking_core.methods import method_of
from ranking_core.methods.basketball import teamrank
from ranking_core.store.facts.evidence import read_evidence

NBA = shipped()["nba"]
TRAINING_SEASONS = range(2010, 2016)
TEST_SEASONS = range(2016, 2020)
PLAYOFF_PLACES = 8
TITLES = {
    "tau": "Table 3: Kendall's τ against the whole season's wins",
    "accuracy": "Table 4: accuracy on the second half",
    "playoffs": "Table 5: share of the playoff teams named",
}
PUBLISHED = {
    "tau": {
        "wins": (0.7823, 0.7482, 0.6343, 0.7618),
        "colley": (0.7796, 0.7959, 0.6242, 0.7140),
        "massey": (0.8029, 0.7681, 0.6706, 0.6396),
        "pagerank": (0.6302, 0.6242, 0.5035, 0.5652),
        "elo": (0.7562, 0.8005, 0.6010, 0.6721),
        "teamrank": (0.8309, 0.8191, 0.6891, 0.6768),
    },
    "accuracy": {
        "wins": (0.6504, 0.5937, 0.6276, 0.6146),
        "colley": (0.6667, 0.6136, 0.6488, 0.6488),
        "massey": (0.6683, 0.6153, 0.6667, 0.6439),
        "pagerank": (0.6585, 0.6036, 0.6520, 0.6244),
        "elo": (0.6715, 0.6252, 0.6504, 0.6569),
        "teamrank": (0.6764, 0.6169, 0.6699, 0.6504),
    },
    "playoffs": {
        "wins": (0.9375, 0.875, 0.8125, 0.8125),
        "colley": (0.875, 0.875, 0.875, 0.8125),
        "massey": (0.8125, 0.875, 0.6875, 0.8125),
        "pagerank": (0.8125, 0.875, 0.8125, 0.8125),
        "elo": (0.8125, 0.875, 0.8125, 0.8125),
        "teamrank": (0.875, 0.9375, 0.875, 0.875),
    },
}
PUBLISHED_LINK = dict(zip(teamrank.WEIGHTS, (0.3303, 0.0394, 0.2938, -0.1583, -0.0292, -0.1904), strict=True))
"""Table 2. The paper does not give τ²/σ², so that stays at the untuned constant."""


class Measures(NamedTuple):
    tau: float
    accuracy: float
    """A game between equally rated teams counts as missed, as in the paper."""
    playoffs: float


def game_log(data: Path, season: int) -> Path:
    return data / "nba" / "team_box" / f"{NBA.season_name(season)}.csv.gz"


def halves(data: Path, evidence: Evidence) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The regular season's games, cut in two. The cut falls within a day, where the league's ids decide."""
    sides = pd.read_csv(game_log(data, evidence.season), parse_dates=["GAME_DATE"])
    sides["team"] = sides["TEAM_ABBREVIATION"].map(NBA.team_code)
    ids = sides.set_index(["GAME_DATE", "team"])["GAME_ID"]
    games = evidence.played.query("stage == 'regular'")
    order = ids[list(zip(games["game_date"], np.take(evidence.teams, games["home"]), strict=True))]
    games = games.iloc[np.lexsort((order.to_numpy(), games["game_date"].to_numpy()))]
    return games[: len(games) // 2], games[len(games) // 2 :]


def measures(evidence: Evidence, second_half: pd.DataFrame, rating: Floats) -> Measures:
    """How well a rating per team, from the first half, foretold the rest of the season."""
    regular = evidence.played.query("stage == 'regular'")
    wins = np.bincount(np.where(regular["home_margin"] > 0, regular["home"], regular["away"]))
    gap = rating[second_half["home"]] - rating[second_half["away"]]
    groups = NBA.season_format(evidence.season).groups
    by_conference = pd.Series(rating).groupby(np.array([groups[team] for team in evidence.teams]))
    is_named = by_conference.rank(method="first", ascending=False).to_numpy() <= PLAYOFF_PLACES
    return Measures(
        tau=float(kendalltau(rating, wins).statistic),
        accuracy=float((gap * second_half["home_margin"] > 0).mean()),
        playoffs=float(is_named[evidence.played.query("stage == 'playoff'")["home"].unique()].mean()),
    )


def our_figures(data: Path, seasons: Mapping[int, Evidence]) -> pd.DataFrame:
    """`Measures`, by method and test season."""
    learned = teamrank.fit([seasons[season] for season in TRAINING_SEASONS], teamrank.DEFAULTS)
    methods = {name: method_of(NBA, name) for name in PUBLISHED["tau"]}
    entrants = {name: (method.rate, method.defaults) for name, method in methods.items()}
    entrants["teamrank"] = (teamrank.rate, learned)
    entrants["teamrank, published θ"] = (
        teamrank.rate,
        {**learned, **PUBLISHED_LINK, "variance_ratio": teamrank.DEFAULTS["variance_ratio"]},
    )
    figures = {}
    for season in TEST_SEASONS:
        evidence = seasons[season]
        first, second = halves(data, evidence)
        for name, (rate, parameters) in entrants.items():
            ratings = rate(
                replace(evidence, games=first), np.array([evidence.next_first_day]), parameters, {}
            )
            figures[name, season] = measures(evidence, second, ratings.rating[0])._asdict()
    return pd.DataFrame.from_dict(figures, orient="index")


def side_by_side(figures: pd.DataFrame, measure: str) -> pd.DataFrame:
    table = {}
    for name in figures.index.unique(0):
        ours, theirs = figures[measure][name].tolist(), PUBLISHED[measure][name.partition(",")[0]]
        pairs = zip([*ours, np.mean(ours)], [*theirs, np.mean(theirs)], strict=True)
        table[name] = [f"{mine:.4f} ({published:.4f})" for mine, published in pairs]
    columns = [*map(NBA.season_name, TEST_SEASONS), "mean"]
    return pd.DataFrame.from_dict(table, orient="index", columns=columns)


def main(data: Annotated[Path, typer.Argument()] = DATA) -> None:
    numbers = [*TRAINING_SEASONS, *TEST_SEASONS]
    try:
        with imported([game_log(data, n) for n in numbers]) as settings, open_context(settings) as context:
            seasons = {season: read_evidence(context.database, NBA, season) for season in numbers}
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    figures = our_figures(data, seasons)
    for measure, title in TITLES.items():
        print(f"{title}; ours (published)", side_by_side(figures, measure).to_string(), "", sep="\n")


if __name__ == "__main__":
    typer.run(main)
