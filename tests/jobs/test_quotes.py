"""Quotes from their source to the ledger: scraped again, read again, imported and taken back."""

from datetime import UTC, date, datetime, timedelta

import numpy as np
import pytest

from ranking_core.errors import InputError
from ranking_core.jobs.context import open_context
from ranking_core.jobs.ingest.pages import load_pages
from ranking_core.jobs.publish.raters import ratings_on
from ranking_core.leagues.records import Game, Line
from ranking_core.methods.core.walk import fixtures_of
from ranking_core.sources.feed import Page, ParsedPage
from tests.edge import backtest, catch_up, import_files, reparse_replies, scrape_span, undo_import
from tests.known_leagues import NBA

DAY = date(2024, 1, 15)
TIMES = "select home_spread, quoted_at, seen_at from rankings.quotes order by quoted_at"


def at(hour):
    return datetime(2024, 1, 15, hour, tzinfo=UTC)


@pytest.fixture
def load(settings, tmp_path):
    def run(text, **options):
        (tmp_path / "odds.csv").write_text(text)
        return import_files(settings, [tmp_path / "odds.csv"], **options)

    return run


def test_a_price_is_kept_once_until_it_moves_and_never_from_after_tip_off(settings, rows):
    key = NBA.game_id(DAY, "BOS", "NYK")
    game = Game(key, 2024, DAY, "regular", "scheduled", "BOS", "NYK", False, starts_at=at(20))
    with open_context(settings) as context:
        for hour, spread in ((8, -3), (9, -3), (10, -4), (11, -3), (12, -3), (8, -3), (11, -3), (21, -15)):
            records = [game, Line(key, DAY, "BOS", "NYK", False, spread, None, None, None)]
            with context.database.transaction():
                load_pages(context, NBA, "espn", [ParsedPage(Page("", DAY), records, [])], at(hour))
    assert rows(settings, TIMES) == [(-3, at(8), at(9)), (-4, at(10), at(10)), (-3, at(11), at(12))]


def test_scraping_and_reading_again_keep_the_quotes_and_their_times(new_settings, mirror, rows):
    today = mirror.today
    settings = new_settings(mirror=mirror.url, today=today, sources=("espn",))
    query = "select * from rankings.quotes order by game_id, kind"
    scrape_span(settings, [NBA], today - timedelta(days=1), today)
    first = rows(settings, query)
    kinds = (
        "select distinct kind, timezone('America/New_York', seen_at)::text from rankings.quotes order by 1"
    )
    assert rows(settings, kinds) == [("closing", None), ("current", f"{today} 06:00:00")]
    scrape_span(settings, [NBA], today - timedelta(days=1), today)
    reparse_replies(settings.replace(today=today + timedelta(days=2)))
    assert rows(settings, query) == first


def test_opening_lines_load_beside_closing_ones_and_an_undo_takes_them_back(settings, load, rows):
    text = (
        "date,home_team,away_team,Opening Away Spread,total_open,home_spread,sportsbook\n"
        "2024-01-15,BOS,NYK,5.5,221,-7,Pinnacle\n2024-01-15,DAL,MIN,,,2,\n"
    )
    load(text)
    load(text)
    query = "select home_team, bookmaker, kind, quoted_at, home_spread, total from rankings.quotes"
    assert rows(settings, query) == [("BOS", "Pinnacle", "opening", None, -5.5, 221)]
    assert rows(settings, "select home_spread from rankings.lines order by 1") == [(-7,), (2,)]
    assert "1 quotes" in undo_import(settings, "last")
    assert rows(settings, query) == []


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("quoted_at", "2024-01-15 21:00"),
        ("quoted_at", "1/15/2024 9:00 PM"),
        ("quoted_at", "2024-01-16T02:00:00Z"),
        ("quoted_at", "2024-01-16 03:00+01:00"),
        ("quoted_at", "45306.875"),
        ("quoted_at_utc", "2024-01-16 02:00"),
    ],
)
def test_a_price_with_a_time_is_a_quote_and_no_closing_line(settings, load, rows, heading, cell):
    load(f"date,home_team,away_team,home_spread,{heading}\n2024-01-15,BOS,NYK,-7,{cell}\n")
    moment = datetime(2024, 1, 16, 2, tzinfo=UTC)
    assert rows(settings, TIMES) == [(-7, moment, moment)]
    assert rows(settings, "select * from rankings.lines") == []


@pytest.mark.parametrize(
    ("cell", "fault"),
    [("17:30", "has no date"), ("2024-01-16 09:00", "after its game"), ("soon", "not a date")],
)
def test_a_time_that_cannot_be_right_is_named(load, cell, fault):
    with pytest.raises(InputError, match=f"row 2, column opened_at: .*{fault}"):
        load(f"date,home_team,away_team,open_total,opened_at\n2024-01-15,BOS,NYK,220,{cell}\n")


def test_opening_spreads_without_a_sign_are_refused(load):
    lines = "".join(f"2024-01-{day},BOS,NYK,4\n" for day in range(10, 20))
    with pytest.raises(InputError, match=r"column open_home_spread: .* no sign; write them below zero"):
        load(f"date,home_team,away_team,open_home_spread\n{lines}")


def test_an_opening_line_is_bet_by_the_forecast_of_a_morning_before_it(
    new_settings, simulated, rows, tmp_path
):
    settings, last = new_settings(copy_of=simulated), date(2021, 11, 20)
    lines = rows(
        settings,
        "select game_date, home_team, away_team, home_spread from rankings.lines where game_date < %(day)s",
        day=last,
    )
    text = "".join(",".join(map(str, line)) + "\n" for line in lines)
    (tmp_path / "open.csv").write_text(f"date,home_team,away_team,open_home_spread\n{text}")
    import_files(settings, [tmp_path / "open.csv"])
    catch_up(settings, [NBA], as_of=last)

    bets = rows(
        settings,
        """
        select b.game_id, b.as_of, b.game_date, e.home_margin, (
            select max(g.game_date) from rankings.games as g
            where g.game_date < b.game_date and g.league = 'nba'
                and array[g.home_team, g.away_team] && array[own.home_team, own.away_team]
        )
        from rankings.bets as b
        join rankings.games as own using (game_id)
        join results.early_predictions as e using (game_id)
        where b.price = 'opening' order by 1
        """,
    )
    assert len(lines) - 30 < len(bets) <= len(lines) - 15
    assert all(as_of == min(day - timedelta(days=2), played) for _, as_of, day, _, played in bets)
    total = "select bets from rankings.ledger where price = 'opening' and min_edge = 0 and season is null"
    assert rows(settings, total) == [(len(bets),)]

    game_id, as_of, _, margin, _ = bets[-1]
    with open_context(settings) as context:
        evidence, ratings = ratings_on(context, NBA, "power", as_of)
    fixture = fixtures_of(evidence.schedule.query("game_id == @game_id"), np.array([as_of], "datetime64[D]"))
    assert ratings.forecast(fixture).home_margin == pytest.approx([margin], abs=1e-4), game_id

    scores = backtest(settings, NBA, last=last - timedelta(days=1), methods=["power", "opening_line"]).table
    assert scores.set_index("method")["total_rmse"].notna().to_dict() == {
        "power": True,
        "opening_line": False,
    }
