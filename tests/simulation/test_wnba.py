"""The declared rules against the real seasons of 2016 to 2023."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from benchmarks.season_speed import made_up_strengths
from ranking_core.leagues import shipped
from ranking_core.simulation.odds import simulate
from ranking_core.simulation.situation import format_to_simulate, situation_on
from ranking_core.simulation.tables import odds_table, standings_table

WNBA = shipped()["wnba"]
EQUAL = made_up_strengths(0, teams=12)
CHAMPIONS = dict(enumerate(["LA", "MIN", "SEA", "WSH", "SEA", "CHI", "LV", "LV"], start=2016))


@pytest.fixture(scope="module")
def games_in(shared):
    folder = shared / "extra/wnba"
    early = pd.read_csv(folder / "results_1997_2019.csv.gz").query("2016 <= season <= 2017")
    early["stage"] = np.where(early["playoff"], "playoff", "regular")
    games = pd.concat([early, pd.read_csv(folder / "games.csv.gz")], ignore_index=True)
    games[["home_team", "away_team"]] = games[["home_team", "away_team"]].map(WNBA.team_code)
    games = games.assign(game_date=pd.to_datetime(games["date"]), status="final", is_neutral=False)
    return dict(list(games.sort_values("game_date").groupby("season")))


@pytest.mark.parametrize("season", CHAMPIONS)
def test_the_standings_alone_give_every_real_series_and_its_host(games_in, season):
    """Who won each series is taken from the real games, and who meets whom from the standings."""
    season_format, games = format_to_simulate(WNBA, season), games_in[season]
    end, teams = situation_on(WNBA.last_day(season), season_format, games), list(season_format.teams)
    regular_end = situation_on(WNBA.last_day(season), season_format, games[games["stage"] != "playoff"])
    table, wins_over = standings_table(regular_end), end.playoffs.wins_over
    seeds = [teams.index(team) for team in table["team"][:8]]

    field, expected = list(seeds), set()
    for each in end.rounds:
        field = sorted(field, key=seeds.index) if season_format.rules.reseeds else field
        for better, worse in each.pairs:
            higher, lower = sorted((field[better], field[worse]), key=seeds.index)
            expected.add((higher, lower))
            field[better], field[worse] = (
                (higher if wins_over[higher, lower] > wins_over[lower, higher] else lower),
                None,
            )
        field = [team for team in field if team is not None]

    assert expected == set(end.playoffs.series)
    assert "draw" not in set(table["tiebreaker"].dropna())
    assert (table["wins"] + table["losses"] == season_format.rules.games_per_team).all()


def test_the_forfeit_of_2018_is_in_the_standings(games_in):
    end = situation_on(date(2018, 8, 20), format_to_simulate(WNBA, 2018), games_in[2018])
    table = standings_table(end).set_index("team")
    assert table.loc[["WSH", "LV"], ["place", "wins", "losses"]].to_numpy().tolist() == [
        [3, 22, 12],
        [9, 14, 20],
    ]


@pytest.mark.parametrize("season", CHAMPIONS)
def test_exactly_the_teams_that_are_out_have_no_chance_and_the_champion_ends_at_one(games_in, season):
    season_format, games = format_to_simulate(WNBA, season), games_in[season]
    playoffs = games[games["stage"] == "playoff"]
    last_game = playoffs.melt("game_date", ["home_team", "away_team"]).groupby("value")["game_date"].max()

    def odds_on(day, seasons):
        return odds_table(season_format, simulate(situation_on(day, season_format, games), EQUAL, seasons))

    for day in sorted(set(playoffs["game_date"]))[::2]:
        odds = odds_on(day.date(), 1_000)
        assert set(odds.loc[odds["title_probability"] > 0, "team"]) == set(last_game.index[last_game >= day])
    assert (
        odds_on(WNBA.last_day(season), 10).set_index("team").loc[CHAMPIONS[season], "title_probability"] == 1
    )

    totals = odds_on(date(season, 8, 1), 100).drop(columns=["team", "wins_low", "wins_high"]).sum()
    second_round = 6 if season <= 2021 else 4
    assert totals.tolist() == pytest.approx(
        [6 * season_format.rules.games_per_team, 0, 8, second_round, 4, 2, 1]
    )
