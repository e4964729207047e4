"""Rebuilds Tables 3 and 4 of Daud and Muhammad, "Ranking Cricket Teams through Runs and Wickets".

Run as `python -m benchmarks.cricket_paper [DATA]`. Each column is what `rankings show --from --teams` gives.
"""

from datetime import date

import pandas as pd
import typer
from scipy.stats import kendalltau

from benchmarks.cricket_matches import Data, imported_matches
from benchmarks.imported import DATA
from ranking_core.jobs.context import Context
from ranking_core.jobs.publish.custom_ranking import compute_ranking
from ranking_core.leagues import shipped
from ranking_core.leagues.cricket.nations import nation

FIRST_DAY, AS_OF = date(2000, 1, 1), date(2012, 4, 1)
TITLES = {"odi-men": "Table 3: ODIs", "test-men": "Table 4: Tests"}
PUBLISHED = {
    "odi-men": {
        "t_index": "AUS SA SL PAK IND NZ ENG WI BAN ZIM",
        "teamrank": "AUS IND PAK SL SA NZ ENG WI ZIM BAN",
        "weighted_teamrank": "SA SL AUS IND NZ ENG PAK WI BAN ZIM",
        "unified_teamrank": "AUS SA SL PAK IND NZ ENG WI BAN ZIM",
    },
    "test-men": {
        "t_index": "AUS ENG SL PAK IND SA NZ WI ZIM BAN",
        "teamrank": "AUS ENG SA IND SL PAK NZ WI ZIM BAN",
        "weighted_teamrank": "IND ENG AUS SA PAK NZ SL WI ZIM BAN",
        "unified_teamrank": "AUS ENG SL PAK IND SA NZ WI ZIM BAN",
    },
}


def orders(context: Context, league: str, method: str) -> pd.DataFrame:
    """A row per place: the paper's team, ours, and its score."""
    paper = list(map(nation, PUBLISHED[league][method].split()))
    ours = pd.DataFrame(compute_ranking(context, shipped()[league], method, AS_OF, FIRST_DAY, paper))
    return pd.DataFrame({"paper": paper, "here": ours["team"], "score": ours["rating"]}).rename(
        lambda n: n + 1
    )


def agreement(table: pd.DataFrame) -> float:
    """Kendall's tau."""
    return float(kendalltau(table["paper"].argsort(), table["here"].argsort()).statistic)


def main(data: Data = DATA) -> None:
    with imported_matches(data, FIRST_DAY.year) as context:
        for league, title in TITLES.items():
            for method in PUBLISHED[league]:
                table = orders(context, league, method)
                print(f"{title}, {method}: tau {agreement(table):.2f}\n{table.round(4).to_string()}\n")


if __name__ == "__main__":
    typer.run(main)
