"""The slate of small_world.sql, on the morning of 15 January 2024 and as if that were today."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from ranking_core.store.database import Database
from tests.edge import import_files

pytest_plugins = ["tests.small_world"]

TODAY = """
    create temp table shift as
    select timezone('America/New_York', now())::date + 1 - '2024-01-15' as days;
    update facts.games set game_date = game_date + (table shift);
    update results.predictions set game_date = game_date + (table shift), as_of = as_of + (table shift) - 1;
    update results.publications set as_of = as_of + (table shift) - 1;
    update facts.quotes set quoted_at = now() - interval '3 days', seen_at = now() - interval '3 hours'
    where kind = 'current'
"""
QUOTE = """
    insert into facts.quotes (
        league, game_id, game_date, home_team, away_team, kind, source, bookmaker, slot, quoted_at, seen_at,
        home_spread, total, home_moneyline, away_moneyline
    ) values (
        'nba', 'g5', '2024-01-15', 'DAL', 'BOS', 'current', 'odds_api', %s, %s, %s, %s, %s, 226, 120, -140
    )
"""


@pytest.fixture
def settings(new_settings, small_world):
    return new_settings(copy_of=small_world)


@pytest.fixture(scope="module")
def owner(new_settings, small_world):
    with Database(new_settings(copy_of=small_world).database_url) as database:
        yield database


def game(database, game_id="g5"):
    return database.dicts("select * from rankings.slate where game_id = %(id)s", {"id": game_id})[0]


def figures(row, names):
    return pytest.approx([row[name] for name in names.split()], abs=2e-4)


def quote(database, bookmaker, moment, spread):
    database.execute(QUOTE, (bookmaker, moment, moment, moment, spread))


def test_a_reader_gets_each_leagues_games_to_come(reporter):
    rows = reporter.rows("select league, date, game_id, price_status from rankings.slate order by 1, 3")
    day = date(2024, 1, 15)
    assert rows == [("nba", day, "g5", "current"), ("nba", day, "g6", "current"), ("wnba", day, "w3", None)]


def test_our_prices_stand_beside_the_markets_with_their_age(reporter):
    row = game(reporter)
    assert figures(row, "home_spread home_moneyline away_moneyline") == [0.5, 108, -108]
    assert figures(row, "market_home_spread market_total market_home_moneyline") == [2, 226.5, 120]
    assert figures(row, "spread_edge moneyline_edge") == [1.5, 0.48 - (1 / 2.2) / (1 / 2.2 + 1.4 / 2.4)]
    assert figures(row, "price_age_hours opening_home_spread spread_move total_move") == [2, -1, 3, -3.5]
    assert (row["home_out"], row["away_out"]) == ("Luka Dončić (back 24 Jan), =1+1 (questionable)", None)


def test_a_price_with_the_other_team_at_home_is_turned(reporter):
    assert figures(game(reporter, "g6"), "home_spread market_home_spread spread_edge") == [-4, -7, -3]


def test_chances_come_from_the_errors_of_earlier_days_alone(database):
    database.execute("""
        update results.predictions set total = 230;
        update facts.quotes set total = 226 where kind = 'current';
        delete from results.daily_errors;
        insert into results.daily_errors values
        ('nba', 'power', '2024-01-14', 1e8, 1e10, 1e8, 4e10, 4e9, 1e9, 1e9, -1e9),
        ('nba', 'power', '2024-01-15', 1e8, 1e8, 1e8, 1e8, 1e9, 1e9, 1e9, 1e9)
    """)
    row, margin, total = game(database), norm(-0.5, 10), norm(230, 20)
    assert figures(row, "home_cover_probability away_cover_probability") == [
        margin.sf(-1.5),
        margin.cdf(-2.5),
    ]
    assert figures(row, "spread_push_probability") == [margin.cdf(-1.5) - margin.cdf(-2.5)]
    assert figures(row, "over_probability under_probability") == [total.sf(226.5), total.cdf(225.5)]
    assert figures(row, "tempered_home_cover_probability tempered_over_probability") == [
        norm.cdf(1.5 / 4 / 10),
        0.5,
    ]


@given(st.integers(-60, 60), st.integers(-4000, 4000).map(lambda cents: cents / 100), st.floats(5, 25))
def test_only_a_whole_number_line_can_push_and_the_sides_mirror(owner, half_points, mean, sd):
    line = half_points / 2
    query = "select results.chance_above(%s, %s, %s)"
    above, below = owner.value(query, (line, mean, sd)), owner.value(query, (-line, -mean, sd))
    if line % 1 or line == 0:
        assert above + below == pytest.approx(1)
    else:
        assert 1 - above - below == pytest.approx(
            norm.cdf(line + 0.5, mean, sd) - norm.cdf(line - 0.5, mean, sd), abs=3e-4
        )


@pytest.mark.parametrize("spread", [-1, -0.5, 0, 0.5, 1, 2.5])
def test_cover_and_push_add_up_near_an_even_line(owner, spread):
    owner.execute("update facts.quotes set home_spread = %s where game_id = 'g5'", (spread,))
    row = game(owner)
    push = row["spread_push_probability"]
    assert row["home_cover_probability"] + row["away_cover_probability"] + push == pytest.approx(1)
    assert push == (pytest.approx(0.031, abs=0.003) if abs(spread) == 1 else 0)


def test_an_old_price_keeps_its_age_and_gives_no_figure(database):
    database.execute(TODAY)
    assert figures(game(database), "market_home_spread") == [2]
    assert game(database)["price_age_hours"] == pytest.approx(3, abs=0.2)
    database.execute("update facts.quotes set seen_at = now() - interval '27 hours' where kind = 'current'")
    row = game(database)
    assert (row["price_status"], int(row["price_age_hours"])) == ("old", 27)
    resting = [name for name in row if any(word in name for word in ("market", "edge", "cover", "move"))]
    assert {row[name] for name in resting} == {None}


def test_a_game_that_has_begun_leaves_the_slate(database):
    database.execute(TODAY)
    database.execute("update facts.games set starts_at = now() - interval '1 minute' where game_id = 'g5'")
    assert database.column("select game_id from rankings.slate where league = 'nba'") == ["g6"]


def test_the_bookmaker_is_a_typical_one_of_the_latest_and_no_later_day_is_seen(database):
    for bookmaker, spread in (("A", 6), ("B", 3), ("C", 2.5)):
        quote(database, bookmaker, "2024-01-15 14:00Z", spread)
    quote(database, "D", "2024-01-16 06:00Z", 3)
    database.execute("delete from facts.quotes where kind = 'opening'")
    quote(database, "B", "2024-01-14 14:00Z", 4.5)
    row = game(database)
    assert (row["bookmaker"], row["market_home_spread"], row["spread_move"]) == ("B", 3, -1.5)


def test_a_files_line_of_a_game_to_come_is_as_old_as_its_import(settings, database, tmp_path):
    (tmp_path / "lines.csv").write_text(
        "date,home_team,away_team,home_score,away_score,home_spread\n2024-01-16,MIA,ORL,,,-3\n"
    )
    import_files(settings, [tmp_path / "lines.csv"])
    database.execute("update ingest.imports set imported_at = '2024-01-15 06:00Z'")
    assert figures(game(database, "2024-01-16-MIA-ORL"), "market_home_spread price_age_hours") == [-3, 5]


def test_a_past_day_has_its_own_games_at_the_close_and_no_later_forecast(reporter):
    query = (
        "select game_id, price_status, market_home_spread from rankings.slate_on_date('nba', '2024-01-08')"
    )
    assert reporter.rows(query) == [("g1", "closing", -12)]


def test_importance_is_that_of_the_newest_simulation_up_to_the_day(database):
    database.execute("""
        insert into results.importance (
            league, season, game_id, game_date, as_of, team, opponent,
            playoff_if_win, playoff_if_loss, title_if_win, title_if_loss
        )
        select 'nba', 2024, 'g5', '2024-01-15', as_of::date, team, opponent, playoffs, 0.5, title, 0.1
        from (values
            ('2024-01-13', 'DAL', 'BOS', 0.9, 0.9), ('2024-01-16', 'DAL', 'BOS', 0.9, 0.9),
            ('2024-01-14', 'DAL', 'BOS', 0.6, 0.12), ('2024-01-14', 'BOS', 'DAL', 0.5, 0.13)
        ) as given (as_of, team, opponent, playoffs, title)
    """)
    names = "home_playoff_swing away_playoff_swing home_title_swing away_title_swing importance"
    assert figures(game(database), names) == [0.1, 0, 0.02, 0.03, 0.15]
    assert game(database, "g6")["importance"] is None
