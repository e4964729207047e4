"""Which forecast meets which price, and what it earns, on games few enough to settle by hand."""

from datetime import date
from math import exp, log

import numpy as np
import pytest

from ranking_core.store.results.scorecard import refresh_scorecard
from tests.known_leagues import NBA

# Boston wins 110-100, at a close of -7 and 215. Tip-off is at 00:30 UTC on the 9th.
WORLD = """
    insert into facts.games (
        league, game_id, season, game_date, stage, status, home_team, away_team, is_neutral,
        home_score, away_score, starts_at, source
    ) values (
        'nba', 'a', 2024, '2024-01-08', 'regular', 'final', 'BOS', 'DET', false,
        110, 100, '2024-01-09 00:30Z', 'espn'
    );
    insert into facts.lines (
        league, game_id, game_date, home_team, away_team, is_closing,
        home_spread, total, home_moneyline, away_moneyline, source
    ) values ('nba', 'a', '2024-01-08', 'BOS', 'DET', true, -7, 215, -300, 300, 'espn');
    insert into results.predictions (
        league, method, game_id, game_date, as_of, home_team, away_team,
        home_win_probability, draw_probability, home_margin, total
    ) values ('nba', 'power', 'a', '2024-01-08', '2024-01-08', 'BOS', 'DET', 0.7, 0, 9, 218)
"""


@pytest.fixture
def world(database):
    database.execute(WORLD)
    return database


def quote(database, seen_at, spread, kind="current", source="espn", odds=None):
    database.execute(
        """
        insert into facts.quotes (
            league, game_id, game_date, home_team, away_team, bookmaker, slot, kind, quoted_at, seen_at,
            home_spread, away_spread_odds, source
        ) values ('nba', 'a', '2024-01-08', 'BOS', 'DET', 'Book', %s, %s, %s, %s, %s, %s, %s)
        """,
        (seen_at or kind, kind, seen_at, seen_at, spread, odds, source),
    )


def live(database, made_at, margin):
    database.execute(
        """
        insert into results.live_predictions (
            league, method, game_id, game_date, as_of, home_team, away_team,
            home_win_probability, draw_probability, home_margin, made_at
        ) values ('nba', 'power', 'a', '2024-01-08', %s, 'BOS', 'DET', 0.75, 0, %s, %s)
        """,
        (made_at[:10], margin, made_at),
    )


def early(database, as_of):
    database.execute("delete from results.early_predictions")
    database.execute(
        "insert into results.early_predictions values ('nba', 'power', '2024-01-08', 'a', %s, 'BOS', 0.7, 6)",
        (as_of,),
    )


def bets(database, where):
    refresh(database)
    query = f"select side, line, edge, profit, closing_line_value from rankings.bets where {where} order by 1"
    return [pytest.approx(tuple(row)) for row in database.rows(query)]


def refresh(database):
    with database.transaction():
        refresh_scorecard(database, NBA, date(2024, 1, 8), date(2024, 1, 9))


def test_the_close_is_bet_in_each_market(world):
    assert bets(world, "true") == [
        ("BOS", -7, 2, 100 / 110, None),
        ("DET", None, 0.05, -1, None),
        ("over", 215, 3, -1, None),
    ]


def test_a_line_with_the_other_team_at_home_is_the_same_bet_and_a_push_costs_nothing(world):
    world.execute("update facts.lines set (home_team, away_team, home_spread) = ('DET', 'BOS', 10)")
    assert bets(world, "market = 'spread'") == [("DET", 10, 1, 0, None)]
    assert bets(world, "market = 'moneyline'") == [("BOS", None, 0.45, 3, None)]


def test_a_live_forecast_never_meets_a_quote_from_before_it(world):
    quote(world, "2024-01-08 13:00Z", -5, odds=105)
    live(world, "2024-01-08 23:20Z", 12)
    assert bets(world, "price = 'quote'") == []
    assert bets(world, "is_live and market = 'spread'") == [("BOS", -7, 5, 100 / 110, None)]


def test_a_quote_meets_the_forecast_that_stood_when_it_was_seen_before_tip_off(world):
    for made_at, margin in (("2024-01-07 11:00Z", 20), ("2024-01-08 11:00Z", 4), ("2024-01-08 23:20Z", 12)):
        live(world, made_at, margin)
    quote(world, "2024-01-07 13:00Z", -2)
    quote(world, "2024-01-08 13:00Z", -10.5, odds=105)
    quote(world, "2024-01-09 01:00Z", -20)
    assert bets(world, "price = 'quote'") == [("DET", 10.5, 6.5, 1.05, 3.5)]


def test_the_days_own_forecast_never_meets_an_opening_line(world):
    quote(world, None, -4, "opening", "import")
    live(world, "2024-01-08 11:00Z", 9)
    assert bets(world, "price <> 'closing'") == []


@pytest.mark.parametrize(
    ("opened_at", "source", "as_of", "is_bet"),
    [
        (None, "import", "2024-01-06", True),
        (None, "import", "2024-01-07", False),
        (None, "espn", "2024-01-01", False),
        ("2024-01-08 12:00Z", "import", "2024-01-07", True),
        ("2024-01-08 03:00Z", "import", "2024-01-07", False),
    ],
)
def test_an_opening_line_meets_only_a_forecast_from_before_it(world, opened_at, source, as_of, is_bet):
    quote(world, opened_at, -4, "opening", source)
    early(world, as_of)
    assert bets(world, "price = 'opening'") == [("BOS", -4, 2, 100 / 110, 3)] * is_bet


def test_a_likely_typo_is_neither_bet_nor_scored(world):
    quote(world, None, 7, "opening", "import")
    early(world, "2024-01-06")
    refresh(world)
    assert world.column("select is_suspect from rankings.quotes") == [True]
    assert bets(world, "price = 'opening'") == []
    assert world.column("select method from rankings.scorecard order by 1") == ["market", "power"]


def test_a_files_line_from_before_tip_off_is_not_bet_as_the_close(world):
    world.execute("""
        update facts.lines set source = 'import';
        insert into claims.lines select *, 1 from facts.lines;
        insert into ingest.imports values (1, 'p', 'nba', 'd', false, '2024-01-08 15:00Z')
    """)
    assert bets(world, "true") == []
    world.execute("update ingest.imports set imported_at = '2024-01-09 15:00Z'")
    assert len(bets(world, "true")) == 3


def test_the_scorecard_has_totals_picks_and_the_opening_line(world):
    quote(world, None, -8, "opening")
    refresh(world)
    query = """
        select method, log_loss, total_rmse, spread_picks, spread_accuracy, total_picks, total_accuracy
        from rankings.scorecard order by method
    """
    assert [pytest.approx(tuple(row)) for row in world.rows(query)] == [
        ("market", -log(0.75), 5, 0, None, 0, None),
        ("opening_line", log(1 + exp(-8 / 7)), None, 1, 1, 0, None),
        ("power", -log(0.7), 8, 1, 1, 1, 0),
    ]


def test_the_ledger_adds_up_the_bets_of_each_least_edge(world):
    world.execute("""
        insert into facts.games (
            league, game_id, season, game_date, stage, status, home_team, away_team, is_neutral,
            home_score, away_score, source
        )
        select 'nba', n, 2024, '2024-01-08', 'regular', 'final', 'BOS', 'DET', false,
            101 + n % 13, 100, 'espn'
        from generate_series(1, 99) as n;
        insert into facts.lines (
            league, game_id, game_date, home_team, away_team, is_closing, home_spread, source
        )
        select 'nba', n, '2024-01-08', 'BOS', 'DET', true, -7, 'espn' from generate_series(1, 99) as n;
        insert into results.predictions
        select 'nba', 'power', '2024-01-08', n, '2024-01-08', 'BOS', 'DET', 0.7, 0, 4 + n % 7
        from generate_series(1, 99) as n
    """)
    refresh(world)
    refresh(world)
    profits = np.array(world.column("select profit from rankings.bets where market = 'spread' and edge >= 2"))
    reach = 1.96 * profits.std(ddof=1) / len(profits) ** 0.5
    expected = (
        len(profits),
        (profits == 0).sum(),
        profits.sum(),
        profits.mean() - reach,
        profits.mean() + reach,
    )
    rows = world.rows("""
        select season, bets, pushed, profit, roi_low, roi_high from rankings.ledger
        where market = 'spread' and min_edge = 2 order by season
    """)
    assert [tuple(row) for row in rows] == [pytest.approx((season, *expected)) for season in (2024, None)]
    assert min(expected[:2]) > 0
