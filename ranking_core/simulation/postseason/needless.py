"""Playoff games that are still on the schedule, though their series has been decided."""

from collections import Counter

import pandas as pd

from ranking_core.leagues.evidence import Evidence
from ranking_core.simulation.postseason.bracket import rounds_of


def needless_games(evidence: Evidence) -> list[str]:
    """Their ids. A series is in the first round that has room, after those that its teams have played in."""
    season_format, games = evidence.league.season_format(evidence.season), evidence.schedule
    games = games[games["stage"] == "playoff"]
    if not games["counts_from"].isna().any() or not season_format.rules.series or season_format.fault():
        return []
    rounds, needless = rounds_of(season_format), list[str]()
    room, last_round = [len(each.pairs) for each in rounds], dict[int, int]()
    sides = games[["home", "away"]]
    pairs = pd.MultiIndex.from_arrays([sides.min(axis=1), sides.max(axis=1)])
    for _, series in games.groupby(pairs, sort=False):
        pair: list[int] = series[["home", "away"]].iloc[0].tolist()
        played = series[series["counts_from"].notna()]
        first = max(last_round.get(team, -1) for team in pair) + 1
        number = next((number for number in range(first, len(rounds)) if room[number]), None)
        if played.empty or number is None:
            continue
        room[number] -= 1
        last_round |= dict.fromkeys(pair, number)
        wins = Counter(played["home"].where(played["home_result"] == 1, played["away"]))
        if max(wins.values()) > len(rounds[number].courts) // 2:
            needless += series.loc[series["counts_from"].isna(), "game_id"].tolist()
    return needless
