"""A season's schedule and scores."""

from datetime import date

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues import League
from ranking_core.leagues.records import Game, Reject
from ranking_core.sources.basketball.espn.events import Side, game_of, stage_of, without_repeats
from ranking_core.sources.basketball.sportsdataverse.archive import (
    ArchiveOptions,
    check_league,
    schedule_address,
)
from ranking_core.sources.basketball.sportsdataverse.parquet import Row, read_rows
from ranking_core.sources.entries import read_entries
from ranking_core.sources.feed import Page, ScrapeWindow

COLUMNS = (
    "id", "date", "season_type", "type_abbreviation", "status_type_name", "status_type_completed",
    "home_id", "home_score", "away_id", "away_score",
)  # fmt: skip
OPTIONAL = ("uid", "time_valid", "neutral_site", "status_period", "venue_full_name", "venue_address_country")


def season_page(league: League, season: int, today: date) -> Page:
    """It never settles: it is asked for only while the stored season lacks something."""
    return Page(
        schedule_address(league, season),
        through=league.last_day(season),
        may_be_missing=season == league.season_of(today),  # A new season's file can be late.
        lists_games_from=league.first_day(season),
        again_after_days=0,
    )


def plan(window: ScrapeWindow) -> list[Page]:
    league = window.league
    first = max(league.season_of(window.first), ArchiveOptions.of(league).first_season)
    seasons = range(league.season_of(window.last), first - 1, -1)
    return [season_page(league, season, window.today) for season in seasons]


def parse(body: bytes, page: Page, league: League) -> list[Game | Reject]:
    season = league.season_of(page.through)
    rows = read_rows(body, COLUMNS, OPTIONAL)
    check_league(rows, "uid", league)
    games, rejects = read_entries(rows, lambda row: _game(row, league, season))
    if not games and not page.may_be_missing:
        raise SourceError(f"the file has no game of {league.season_name(season)}")
    return [*without_repeats(games), *rejects]


def _game(row: Row, league: League, season: int) -> Game | None:
    if not (stage := stage_of(int(row["season_type"]), row["type_abbreviation"])):
        return None
    game = game_of(
        league,
        event_id=row["id"],
        start=row["date"],
        is_time_known=row.get("time_valid") is not False,
        stage=stage,
        status_name=row["status_type_name"],
        is_completed=bool(row["status_type_completed"]),
        periods=row.get("status_period"),
        is_neutral=bool(row.get("neutral_site")),
        home=Side(row["home_id"], row["home_score"]),
        away=Side(row["away_id"], row["away_score"]),
        arena=_text(row.get("venue_full_name")),
        country=_text(row.get("venue_address_country")),
    )
    if game and game.season != season:
        raise InputError(f"the file of {league.season_name(season)} lists a game of {game.game_date}")
    return game


def _text(cell: object) -> str | None:
    """A column that is empty throughout can have any type."""
    return cell if isinstance(cell, str) else None
