"""Any valid format can be played out. A plain bracket, one game at a time, is the reference."""

from datetime import date
from typing import get_args

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.season_speed import made_up_strengths
from ranking_core.leagues import shipped
from ranking_core.leagues.declaration import read_declaration
from ranking_core.leagues.rules import Tiebreaker
from ranking_core.simulation.odds import simulate
from ranking_core.simulation.postseason.bracket import rounds_of, stage_days
from ranking_core.simulation.situation import UnsupportedSeasonError, format_to_simulate, situation_on
from ranking_core.simulation.strengths import Dynamics
from ranking_core.simulation.tables import odds_table, seed_table, standings_table
from tests.simulation.worlds import MIDSEASON, NBA, made_up_format, round_robin, with_games, with_rules

LATER = date(2024, 1, 1)
STILL = Dynamics(least_sd=0, drift_sd=0)
ROUNDS = [
    f"{name}_probability" for name in ("playoff", "second_round", "conference_finals", "finals", "title")
]


@st.composite
def formats(draw):
    """A bracket grows back from its winner: in each earlier round, some of the worst seeds must qualify."""
    groups = draw(st.integers(1, 2))
    rounds = draw(st.integers(2 - groups, 4))
    byes, can_split = [rounds], 1
    for _ in range(rounds):
        split = draw(st.integers(1, can_split))
        byes[-split:] = [byes[-1] - 1] * 2 * split
        can_split = 2 * split
    has_play_in = len(byes) > 1 and draw(st.booleans())
    least = len(byes) + 2 * has_play_in
    courts = st.sampled_from(["H", "N", "AHH", "HAH", "HHAAH", "HHAAHAH"])
    steps = st.lists(st.sampled_from(get_args(Tiebreaker)), max_size=4, unique=True)
    return made_up_format(
        [draw(st.integers(max(least, 3), least + 4)) for _ in range(groups)],
        divisions=draw(st.integers(0, 3)),
        seeding="conference" if groups == 2 else "league",
        playoff_teams=len(byes),
        series=[draw(courts) for _ in range(rounds + groups - 1)],
        byes=[count for count in byes if count],
        reseeds=draw(st.booleans()),
        has_play_in=has_play_in,
        tiebreakers=draw(steps),
        tiebreakers_of_three=draw(steps),
    )


def seeds_of(season_format, games):
    table = standings_table(situation_on(LATER, season_format, games))
    return [list(teams) for _, teams in table["team"].groupby(table["team"].map(season_format.groups))]


def plain_postseason(rules, groups, pick):
    """Gives the play-in's games, the playoffs' games, and the teams alive at each round."""
    play_in, playoffs, cut = [], [], rules.playoff_teams

    def series(games, higher, lower, courts):
        wins = {higher: 0, lower: 0}
        for court in courts:
            winner = pick(higher, lower)
            games.append((lower, higher, winner) if court == "A" else (higher, lower, winner))
            wins[winner] += 1
            if wins[winner] > len(courts) // 2:
                break
        return winner

    seeds = [teams[:cut] for teams in groups]
    for seeded, teams in zip(seeds, groups, strict=True) if rules.has_play_in else ():
        first, second, third, fourth = teams[cut - 2 : cut + 2]
        through = series(play_in, first, second, "H")
        challenger = series(play_in, third, fourth, "H")
        seeded[-2:] = through, series(play_in, first if through == second else second, challenger, "H")

    alive, by_round = [list(seeded) for seeded in seeds], []
    for number, courts in enumerate(rules.series):
        by_round.append({team for teams in alive for team in teams})
        if len(by_round[-1]) == 2 == len(alive):
            alive = [[series(playoffs, alive[0][0], alive[1][0], courts)]]
            break
        waiting = sum(count > number for count in rules.byes)
        for teams, seeded in zip(alive, seeds, strict=True):
            playing = sorted(teams[waiting:], key=seeded.index) if rules.reseeds else teams[waiting:]
            pairs = [
                sorted((playing[k], playing[-1 - k]), key=seeded.index) for k in range(len(playing) // 2)
            ]
            teams[waiting:] = [series(playoffs, *pair, courts) for pair in pairs]
    return play_in, playoffs, [*by_round, set(alive[0])]


def teams_by_round(season_format, odds):
    assert set(odds.rounds.ravel()) == {0, 1}
    return [set(np.array(list(season_format.teams))[column == 1]) for column in odds.rounds.T]


def check_sums(season_format, games):
    teams, rules = len(season_format.teams), season_format.rules
    odds = simulate(situation_on(MIDSEASON, season_format, games), made_up_strengths(4, teams), 60)
    table, seeds = odds_table(season_format, odds), seed_table(season_format, odds)
    totals, sizes = table.sum(), pd.Series(season_format.groups).value_counts()

    assert totals["expected_wins"] == pytest.approx(season_format.regular_games)
    assert totals["play_in_probability"] == pytest.approx(4 * len(sizes) * rules.has_play_in)
    assert totals["playoff_probability"] == pytest.approx(len(sizes) * rules.playoff_teams)
    assert round(totals["conference_finals_probability"], 6) in (2, 3, 4)
    assert totals[ROUNDS[-2:]].tolist() == pytest.approx([2, 1])
    assert (np.diff(table[ROUNDS]) <= 0).all()
    assert len(seeds) == (sizes**2).sum()
    for column in ("probability", "place_probability"):
        for key in ("team", [seeds["team"].map(season_format.groups), "seed"]):
            assert seeds.groupby(key)[column].sum().to_numpy() == pytest.approx(1)
    return totals


@settings(max_examples=20)
@given(formats())
def test_the_odds_of_any_format_add_up(season_format):
    assert season_format.fault() is None
    check_sums(season_format, round_robin(season_format))


@settings(max_examples=20)
@given(formats(), st.integers(0, 99))
def test_when_the_stronger_team_always_wins_the_bracket_is_the_plain_one(season_format, seed):
    steps = (*season_format.rules.tiebreakers, "point_differential")
    season_format = with_rules(season_format, tiebreakers=steps, tiebreakers_of_three=())
    games, teams = round_robin(season_format, seed), list(season_format.teams)
    rating = 1000.0 * np.random.default_rng(seed).permutation(len(teams))
    strengths = made_up_strengths(0, len(teams))._replace(outlook=rating[None])
    groups = seeds_of(season_format, games)
    # The standings put lots in order of code, and the simulation draws its own.
    assume(
        "draw" not in set(standings_table(situation_on(LATER, season_format, games))["tiebreaker"].dropna())
    )

    *_, expected = plain_postseason(
        season_format.rules, groups, lambda *pair: max(pair, key=lambda team: rating[teams.index(team)])
    )
    odds = simulate(situation_on(LATER, season_format, games), strengths, 3, STILL)
    assert teams_by_round(season_format, odds) == expected


@settings(max_examples=20)
@given(formats(), st.randoms(use_true_random=False), st.booleans())
def test_a_real_postseason_is_followed_to_its_champion(season_format, random, is_level):
    """In a level league every team wins at home by ten, so only the real games show how the lots fell."""
    games, teams = round_robin(season_format), list(season_format.teams)
    groups = seeds_of(season_format, games)
    if is_level:
        games, groups = games.assign(home_score=110.0), [random.sample(group, len(group)) for group in groups]
    play_in, playoffs, expected = plain_postseason(
        season_format.rules, groups, lambda *pair: random.choice(pair)
    )
    games = with_games(with_games(games, "play_in", play_in) if play_in else games, "playoff", playoffs)

    end = situation_on(LATER.replace(year=2025), season_format, games)

    assert teams_by_round(season_format, simulate(end, made_up_strengths(4, len(teams)), 20)) == expected
    assert {teams[end.champion]} == expected[-1]
    assert situation_on(end.title_won_on, season_format, games).champion is None


def declared(folder, text, teams='teams = ["A", "B", "C", "D"]'):
    path = folder / "mine.toml"
    path.write_text(f'sport = "basketball"\n{teams}\n{text}')
    return read_declaration(path)


def test_a_league_of_32_teams_needs_only_its_declaration(tmp_path):
    teams = ", ".join(
        f'{{ name = "T{n}", conference = "C{n % 2}", division = "D{n % 8}" }}' for n in range(32)
    )
    rules = """
        [[rules]]
        games_per_team = 62
        seeding = "conference"
        playoff_teams = 8
        has_play_in = true
        series = ["HAH", "HHAAH", "HHAAHAH", "HHAAHAH"]
    """
    season_format = format_to_simulate(declared(tmp_path, rules, f"teams = [{teams}]"), 2023)
    games = round_robin(season_format)
    table = standings_table(situation_on(MIDSEASON, season_format, games))

    assert check_sums(season_format, games)[ROUNDS].tolist() == pytest.approx([16, 8, 4, 2, 1])
    assert table["place"].tolist() == [*range(1, 17)] * 2
    assert table["is_division_leader"].sum() == 8


def test_one_table_has_no_conferences_or_divisions_to_show():
    season_format = made_up_format([13], playoff_teams=2, series=["H"])
    table = standings_table(situation_on(LATER, season_format, round_robin(season_format)))
    assert table[["conference", "division"]].isna().all(axis=None)
    assert not table["is_division_leader"].any()
    assert table["place"].tolist() == list(range(1, 14))
    assert (table["games_behind"] == table["wins"].max() - table["wins"]).all()


def test_more_teams_than_a_byte_can_count_each_get_a_place():
    season_format = made_up_format([140], games_per_team=1, playoff_teams=2, series=["H"])
    teams = list(season_format.teams)
    games = round_robin(made_up_format([9]))[:70].assign(home_team=teams[::2], away_team=teams[1::2])
    assert standings_table(situation_on(LATER, season_format, games))["place"].tolist() == [*range(1, 141)]


@pytest.mark.parametrize(("courts", "chance"), [("H", 1), ("A", 0), ("AHH", 1), ("N", 0.5)])
def test_the_courts_say_who_is_at_home(courts, chance):
    season_format = made_up_format([5], playoff_teams=2, series=[courts])
    games = round_robin(season_format)
    strengths = made_up_strengths(0, 5)._replace(postseason_home_advantage=np.full(5, 999.0))
    odds = odds_table(season_format, simulate(situation_on(LATER, season_format, games), strengths, 2_000))
    [[first, *_]] = seeds_of(season_format, games)
    assert odds.set_index("team").loc[first, "title_probability"] == pytest.approx(chance, abs=0.04)


def test_seeds_with_byes_join_the_field_later():
    season_format = shipped()["wnba"].season_format(2019)
    assert [(each.size, each.pairs.tolist()) for each in rounds_of(season_format)] == [
        (8, [[4, 7], [5, 6]]),
        (6, [[3, 4], [2, 5]]),
        (4, [[0, 3], [1, 2]]),
        (2, [[0, 1]]),
    ]


@pytest.mark.parametrize(
    ("rules", "days"),
    [
        ({}, [3, 6, 15]),
        ({"has_play_in": True}, [3, 10, 19]),
        ({"round_days": [2, 9]}, [2, 2, 9]),
        ({"has_play_in": True, "round_days": [1, 5, 9]}, [1, 5, 9]),
    ],
)
def test_rounds_fall_when_declared_or_else_at_two_days_a_game(rules, days):
    assert (
        stage_days(made_up_format([8], playoff_teams=4, series=["HAH", "HHAAH"], **rules).rules).tolist()
        == days
    )


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"byes": [0, 1], "playoff_teams": 3}, "byes"),
        ({"round_days": [9, 3]}, "round_days"),
        ({"playoff_teams": 1, "series": []}, "playoff_teams"),
        ({"has_play_in": True}, "playoff_teams"),
        ({"series": ["H"]}, "series"),
        ({"seeding": "conference"}, "seeding"),
        ({"forfeits": [{"date": "2023-01-01", "home": "T000", "away": "X", "winner": "X"}]}, "forfeits"),
    ],
)
def test_impossible_rules_name_their_key(change, key):
    assert made_up_format([5], **{"playoff_teams": 4, "series": ["H", "H"]} | change).fault().startswith(key)


@pytest.mark.parametrize(("season", "name"), [(1999, "1998-99"), (2015, "2014-15"), (2020, "2019-20")])
def test_a_refusal_names_the_season_and_those_that_are_covered(season, name):
    covered = "They cover 2015-16 and later seasons, except 2019-20.$"
    with pytest.raises(UnsupportedSeasonError, match=f"no season odds for {name}: .*{covered}"):
        format_to_simulate(NBA, season)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("", "give no playoff_teams. They cover no season of mine."),
        ('[[rules]]\nplayoff_teams = 2\nseries = ["H"]', "give no games_per_team"),
        (
            '[[rules]]\nfrom = 2001\nto = 2010\ngames_per_team = 6\nplayoff_teams = 2\nseries = ["H"]\n'
            '[[rules]]\nfrom = 2003\nto = 2005\nnot_simulated = "a strike"',
            "They cover 2001 to 2010, except 2003 to 2005.",
        ),
    ],
)
def test_a_season_needs_declared_playoffs_and_a_length(tmp_path, rules, message):
    with pytest.raises(UnsupportedSeasonError, match=message):
        format_to_simulate(declared(tmp_path, rules), 2023)


def test_later_seasons_have_todays_format():
    assert format_to_simulate(NBA, 2031) == format_to_simulate(NBA, 2027)
