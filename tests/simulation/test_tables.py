import numpy as np
import pytest

from ranking_core.simulation.odds import Odds
from ranking_core.simulation.situation import situation_on
from ranking_core.simulation.tables import odds_table, standings_table
from tests.simulation.worlds import FORMAT, MIDSEASON, played_until


def test_the_standings_count_the_games_played():
    games = played_until(MIDSEASON)
    table = standings_table(situation_on(MIDSEASON, FORMAT, games)).set_index("team")
    margin = games["home_score"] - games["away_score"]
    own = np.r_[margin[games["home_team"] == "MIA"].dropna(), -margin[games["away_team"] == "MIA"].dropna()]
    miami, leader = table.loc["MIA"], table.iloc[0]

    assert (miami.wins, miami.losses, miami.point_differential) == (
        (own > 0).sum(),
        (own < 0).sum(),
        own.sum(),
    )
    assert miami.games_behind == (leader.wins - miami.wins + miami.losses - leader.losses) / 2
    assert table.groupby("division")["is_division_leader"].sum().tolist() == [1] * 6
    is_tied = table.assign(share=table["wins"] / (table["wins"] + table["losses"])).duplicated(
        ["conference", "share"], keep=False
    )
    assert is_tied.any()
    assert (table["tiebreaker"].notna() == is_tied).all()


def test_the_win_range_runs_from_the_10th_to_the_90th_percentile():
    wins = np.tile(np.bincount([30, *[40] * 3, *[45] * 12, *[50] * 3, 60]) / 20, (30, 1))
    table = odds_table(FORMAT, Odds(wins, np.zeros((30, 15)), np.zeros((30, 15)), np.zeros((30, 5))))
    assert table.loc[0, ["wins_low", "expected_wins", "wins_high"]].tolist() == pytest.approx([40, 45, 50])
