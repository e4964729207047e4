import re
from fractions import Fraction
from itertools import groupby

import numpy as np
import pytest

from ranking_core.simulation.arrays import Layout, Results
from ranking_core.simulation.tiebreakers import STEP_NAMES, places
from tests.simulation.worlds import FORMAT, NBA, by_place, games_of, made_up_format

TEAMS = list(FORMAT.teams)
LAYOUT = Layout.of(FORMAT)
# Undefeated, these keep the tied teams from winning the Atlantic, the Central and the Southeast.
LEADERS = "TOR>UTA CLE>UTA ORL>UTA"


def settle(tied, games, points=(), lots=()):
    """Pads `tied` to 7-3 with wins over Utah and losses to Denver. Gives their order and steps."""
    wins_over = np.zeros((30, 30), np.int8)
    for game in games.split():
        wins_over[tuple(map(TEAMS.index, game.split(">")))] += 1
    tied = [TEAMS.index(team) for team in tied]
    for team in tied:
        wins_over[team, TEAMS.index("UTA")] += 7 - wins_over[team].sum()
        wins_over[TEAMS.index("DEN"), team] += 3 - wins_over[:, team].sum()
    differential, drawn = np.zeros((2, 30, 1))
    differential[tied[: len(points)], 0], drawn[tied[: len(lots)], 0] = points, lots
    place, settled_by, _ = places(
        LAYOUT, Results(wins_over[..., None], wins_over + wins_over.T, differential), drawn
    )
    return [
        (TEAMS[team], STEP_NAMES[settled_by[team, 0]]) for team in sorted(tied, key=lambda t: place[t, 0])
    ]


# In each case the teams are listed as the step orders them, and the steps after it would say otherwise.
@pytest.mark.parametrize(
    ("step", "tied", "games"),
    [
        ("head_to_head", "NYK CHI", "NYK>CHI TOR>UTA"),
        ("division_winner", "NYK CHI", "CLE>UTA CHI>ATL"),
        ("division_record", "NYK BOS", f"{LEADERS} NYK>BKN ATL>NYK BOS>ATL"),
        ("conference_record", "NYK CHI", f"{LEADERS} NYK>CHA CHI>DET ATL>CHI"),
        ("own_conference_eligible", "NYK CHI", "NYK>ORL WAS>NYK CHI>WAS ORL>CHI ORL>UTA UTA>WAS CHI>DEN"),
        ("other_conference_eligible", "NYK CHI", "NYK>DEN"),
        ("head_to_head", "PHI MIA CHI", f"{LEADERS} PHI>MIA PHI>CHI MIA>CHI ATL>PHI ATL>PHI"),
        ("division_record", "PHI NYK BOS", "TOR>UTA PHI>BKN ATL>PHI ATL>PHI BKN>BOS BOS>ATL BOS>ATL"),
        ("conference_record", "PHI MIA CHI", f"{LEADERS} PHI>WAS DET>CHI"),
        (
            "own_conference_eligible",
            "PHI MIA CHI",
            "PHI>ORL WAS>PHI CHI>WAS ORL>CHI MIA>WAS WAS>MIA ORL>UTA UTA>WAS",
        ),
    ],
)
def test_a_step_settles_the_tie(step, tied, games):
    teams = tied.split()
    assert settle(teams, games, points=range(len(teams))) == [(team, step) for team in teams]


@pytest.mark.parametrize("tied", [["NYK", "CHI"], ["PHI", "MIA", "CHI"]])
def test_point_differential_comes_before_a_draw(tied):
    falling, rising = range(0, -len(tied), -1), range(len(tied))
    assert settle(tied, "", points=falling, lots=rising) == [(team, "point_differential") for team in tied]
    assert settle(tied, "", lots=falling) == [(team, "draw") for team in tied]
    assert settle(tied, "") == [(team, "draw") for team in sorted(tied)]


def test_among_three_a_division_winner_comes_before_head_to_head():
    order = settle(["PHI", "MIA", "CHI"], "CLE>UTA ORL>UTA CHI>PHI MIA>PHI MIA>CHI")
    assert order == [("PHI", "division_winner"), ("MIA", "head_to_head"), ("CHI", "head_to_head")]


def test_three_teams_have_no_step_for_the_other_conference():
    order = settle(["PHI", "MIA", "CHI"], "CHI>DEN", points=[3, 2, 1])
    assert order == [(team, "point_differential") for team in ("PHI", "MIA", "CHI")]


def test_two_teams_left_of_three_start_again_on_their_own_ladder():
    order = settle(["PHI", "MIA", "CHI"], f"{LEADERS} PHI>WAS MIA>DEN", points=[1, 2, 3])
    assert order[0] == ("PHI", "conference_record")
    assert order[1:] == [("MIA", "other_conference_eligible"), ("CHI", "other_conference_eligible")]


def test_a_division_title_is_settled_first_and_gives_only_the_flag():
    order = settle(["NYK", "BOS", "CHI"], "CLE>UTA NYK>BOS CHI>NYK CHI>NYK BOS>CHI")
    assert order == [("NYK", "division_winner"), ("BOS", "head_to_head"), ("CHI", "head_to_head")]


def order_in_one_table(tiebreaker, games, conferences=(6,)):
    """The first two teams, which must be level. `2>0:5` is a win of the third over the first by 5."""
    season_format = made_up_format(conferences, tiebreakers=[tiebreaker])
    wins_over, points_over = np.zeros((6, 6), np.int8), np.zeros((6, 6, 1))
    for game in games.split():
        winner, loser, margin = map(int, re.split("[>:]", game))
        wins_over[winner, loser] += 1
        points_over[[winner, loser], [loser, winner], 0] += margin, -margin
    results = Results(wins_over[..., None], wins_over + wins_over.T, points_over.sum(axis=1), points_over)
    place, settled_by, _ = places(Layout.of(season_format), results, np.zeros((6, 1)))
    return np.argsort(place[:2, 0]).tolist(), STEP_NAMES[settled_by[0, 0]]


@pytest.mark.parametrize(
    ("step", "games"),
    [
        # Team 2 is at exactly .500, and team 3 below it.
        ("winning_opponents", "1>2:1 3>1:1 0>3:9 2>0:1 4>3:1 2>4:1 5>2:1 5>4:1 4>3:1 5>4:1"),
        ("head_to_head_points", "1>0:5 0>1:4 0>2:30 1>2:1"),
    ],
)
def test_a_step_of_a_league_with_one_table_settles_the_tie(step, games):
    assert order_in_one_table(step, games) == ([1, 0], step)


def test_in_one_table_each_team_has_the_record_of_its_own_conference():
    games = "1>2:1 1>3:1 0>1:1 2>0:1 0>3:1"
    assert order_in_one_table("conference_record", games, (1, 5)) == ([1, 0], "conference_record")


@pytest.mark.parametrize("step", ["division_winner", "division_record"])
def test_without_divisions_their_steps_settle_nothing(step):
    assert order_in_one_table(step, "1>0:1 0>2:1 3>1:1") == ([0, 1], "draw")


def plain_order(wins_over, points, lots, layout):
    """The procedure for one season, by recursion and exact fractions."""
    everyone = range(30)

    def record(team, opponents):
        won, lost = (sum(int(table[team, o]) for o in opponents) for table in (wins_over, wins_over.T))
        return Fraction(won, won + lost) if won + lost else Fraction(1, 2)

    def mates(team, group):
        return {other for other in everyone if group[other] == group[team]}

    overall = [record(team, everyone) for team in everyone]
    ahead = [sum(overall[o] > overall[t] for o in mates(t, layout.conference)) for t in everyone]
    eligible = {team for team in everyone if ahead[team] < layout.postseason_places}

    def split(teams, key, winners):
        groups = groupby(sorted(teams, key=key, reverse=True), key)
        return [team for _, group in groups for team in untie(list(group), winners)]

    def untie(tied, winners):
        if len(tied) == 1:
            return tied
        division, conference = mates(tied[0], layout.division), mates(tied[0], layout.conference)
        steps = [
            lambda t: record(t, tied),
            lambda t: t in winners,
            lambda t: record(t, division) if division >= set(tied) else 0,
            lambda t: record(t, conference),
            lambda t: record(t, eligible & conference),
            lambda t: record(t, eligible - conference),
            lambda t: points[t],
            lambda t: lots[t],
        ]
        ladder = steps if len(tied) == 2 else [steps[number] for number in (1, 0, 2, 3, 4, 6, 7)]
        return split(tied, next(step for step in ladder if len(set(map(step, tied))) > 1), winners)

    def ranked(group, label, winners):
        return split(np.flatnonzero(group == label).tolist(), overall.__getitem__, winners)

    winners = {ranked(layout.division, label, ())[0] for label in set(layout.division)}
    return [ranked(layout.conference, label, winners) for label in range(2)]


@pytest.mark.parametrize(("season", "density"), [(2023, 0.04), (2019, 0.15), (2023, 1.0)])
def test_many_seasons_at_once_agree_with_the_procedure_read_plainly(season, density):
    random, seasons, layout = np.random.default_rng(season), 100, Layout.of(NBA.season_format(season))
    once = np.triu(random.random((30, 30)) < density, 1).astype(np.int8)
    upper = random.binomial(once[..., None], 0.5, (30, 30, seasons)).astype(np.int8)
    wins_over = upper + (once[..., None] - upper).swapaxes(0, 1)
    points, lots = random.integers(2, size=(30, seasons)).astype(float), random.random((30, seasons))

    place = places(layout, Results(wins_over, once + once.T, points), lots).place

    for number in range(seasons):
        for order in plain_order(wins_over[..., number], points[:, number], lots[:, number], layout):
            assert place[order, number].tolist() == list(range(15))


@pytest.mark.parametrize("season", [2016, 2017, 2018, 2019, 2021, 2022, 2023, 2024])
def test_real_results_give_the_real_pairings(real_seasons, season):
    games, season_format = games_of(real_seasons("nba")[season]), NBA.season_format(season)
    regular = games[games["stage"] == "regular"]
    winners = np.where(games["home_score"] > games["away_score"], games["home_team"], games["away_team"])
    play_in = games.assign(winner=winners)[games["stage"] == "play_in"]
    winner_of = {(game.home_team, game.away_team): game.winner for game in play_in.itertuples()}
    playoffs = games[games["stage"] == "playoff"]
    first_games = set(playoffs[["home_team", "away_team"]].head(8).itertuples(index=False, name=None))

    expected = set()
    for seed in by_place(regular, regular["game_date"].max().date().replace(month=7), season_format):
        if season_format.rules.has_play_in:
            seventh = winner_of[seed[7], seed[8]]
            (loser,) = {seed[7], seed[8]} - {seventh}
            seed[7:9] = seventh, winner_of[loser, winner_of[seed[9], seed[10]]]
        expected |= {(seed[high], seed[9 - high]) for high in (1, 2, 3, 4)}
    assert expected == first_games
