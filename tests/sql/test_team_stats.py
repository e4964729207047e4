"""Teams' figures, against sums worked out by hand and against a real season."""

import pytest

from ranking_core.store.database import Database

pytest_plugins = ["tests.small_world"]

# The game of 8 January: each side's shots, free throws and turnovers, less the misses that it rebounded.
POSSESSIONS = ((80 + 0.4 * 25 + 9 - 1.07 * 40 * 10 / 40) + (100 + 0.4 * 25 + 14 - 1.07 * 60 * 9 / 45)) / 2
# Boston's other game gets the same box scores.
SECOND_GAME = """
    insert into facts.box_scores
    select (jsonb_populate_record(b, changes)).*
    from facts.box_scores as b,
        jsonb_build_object('game_id', 'g4', 'team', replace(team, 'IND', 'MIN')) as changes
    where game_id = 'g1';
"""


def stats(database, team="BOS", league="nba", day="2024-01-15"):
    query = "select * from rankings.team_stats_on_date(%(league)s, %(day)s) where team = %(team)s"
    return database.rows(query, {"league": league, "day": day, "team": team})[0]


@pytest.fixture(scope="module")
def owner(new_settings, small_world):
    with Database(new_settings(copy_of=small_world).database_url) as database:
        yield database


@pytest.fixture
def changed(owner):
    def change(statements):
        owner.execute(statements)
        return owner

    owner.execute("begin")
    yield change
    owner.execute("rollback")


def test_a_game_without_a_box_score_counts_only_in_the_record_and_the_points(reporter):
    [boston] = reporter.rows("select * from team_stats where (league, season, team) = ('nba', 2024, 'BOS')")
    assert boston == stats(reporter)
    assert boston[3:9] == (2, 2, 0, 109, 95, 1)
    assert boston[9:12] == pytest.approx([100 * points / POSSESSIONS for points in (110, 100, 10)])
    assert (boston.pace_games, boston.pace) == (0, None)
    assert boston[14:] == pytest.approx((45 / 80, 9 / 100, 10 / 40, 20 / 80, 45 / 100, 14 / 125, 9 / 45, 0.1))
    dallas = stats(reporter, "DAL")
    assert (dallas.games, dallas.box_score_games, dallas.net_rating) == (2, 0, None)


@pytest.mark.parametrize(
    ("day", "season", "games"),
    [("2024-01-08", 2023, 1), ("2024-01-09", 2024, 1), ("2024-01-13", 2024, 1), ("2024-01-14", 2024, 2)],
)
def test_only_games_that_ended_before_the_day_count(reporter, day, season, games):
    boston = stats(reporter, day=day)
    assert (boston.season, boston.games) == (season, games)


def test_only_basketballs_regular_season_counts(changed):
    database = changed("update facts.games set stage = 'playoff' where game_id = 'g4'")
    assert stats(database).games == 1
    assert database.column("select distinct league from rankings.team_stats order by 1") == ["nba", "wnba"]
    assert database.rows("select * from rankings.team_stats_on_date('stars', '2025-01-01')") == []


@pytest.mark.parametrize(
    ("change", "pace_games", "minutes"),
    [
        ("update facts.box_scores set minutes = 239 where game_id = 'g1'", 1, 48),
        ("update facts.box_scores set minutes = 266 where game_id = 'g1' and team = 'IND'", 1, 53),
        ("update facts.games set overtimes = 2 where game_id = 'g1'", 1, 58),
        ("update facts.box_scores set minutes = case game_id when 'g1' then 240 else 265 end", 2, 50.5),
        ("update facts.box_scores set minutes = case game_id when 'g1' then 265 else 0 end", 1, 53),
    ],
)
def test_pace_is_per_regulation_game_over_the_games_of_known_length(changed, change, pace_games, minutes):
    boston = stats(changed(SECOND_GAME + change))
    assert (boston.box_score_games, boston.pace_games) == (2, pace_games)
    assert boston.pace == pytest.approx(POSSESSIONS * 48 / minutes)


def test_a_game_is_as_long_as_its_league_declares(changed):
    possessions = ((70 + 10 + 9 - 1.07 * 40 * 10 / 30) + (75 + 6 + 14 - 1.07 * 45 * 9 / 35)) / 2
    fever = stats(changed("update facts.box_scores set minutes = 225"), "IND", "wnba")
    assert fever.pace == pytest.approx(possessions * 40 / 45)


@pytest.mark.parametrize(
    "change", ["update facts.box_scores set turnovers = null", "delete from facts.box_scores"]
)
def test_a_gap_on_one_side_leaves_the_game_out_for_both(reporter, changed, change):
    assert stats(changed(f"{SECOND_GAME} {change} where game_id = 'g4' and team = 'MIN'")) == stats(reporter)


@pytest.mark.drill
def test_a_real_season_has_the_figures_that_fans_know(history, rows):
    query = """
        select team, offensive_rating, defensive_rating from rankings.team_stats
        where league = 'nba' and season = 2024 order by offensive_rating desc
    """
    table = rows(history, query)
    assert table[0][:2] == ("BOS", pytest.approx(122.7, abs=0.6))
    assert table[15] == min(table, key=lambda row: row[2])
    assert table[15][::2] == ("MIN", pytest.approx(108.7, abs=0.6))
