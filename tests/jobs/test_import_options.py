"""Imports that meet stored games, and --dry-run, --override and --undo."""

from datetime import date
from functools import partial

import pandas as pd
import pytest

from ranking_core.demo import World
from ranking_core.errors import InputError
from ranking_core.jobs.operate.setup import open_database
from ranking_core.leagues.records import Game, Line
from ranking_core.store.claims.origin import Origin
from ranking_core.store.facts.loading import load
from tests.drill import mistakes
from tests.drill.mistakes import COLUMNS, games_file
from tests.edge import catch_up, import_files, read_status, simulate, undo_import
from tests.known_leagues import NBA
from tests.rows import all_rows

TODAY = date(2022, 11, 10)
SEASON = [
    (
        g.day,
        g.home_team,
        g.away_team,
        g.stage,
        *((g.home_score, g.away_score) if g.day < TODAY else (None, None)),
    )
    for g in World().basketball_season(2023).games
    if g.stage == "regular"
]
PLAYED = [game for game in SEASON if game[0] < TODAY]
WEEK = [game for game in PLAYED if game[0] >= date(2022, 11, 2)]
PUBLISHED = ("games", "history", "predictions", "scorecard", "season_odds", "standings", "imports", "rejects")


@pytest.fixture(scope="module")
def rated(new_settings, tmp_path_factory):
    settings = new_settings(league_entries=("nba",), today=TODAY)
    import_files(settings, [games_file(tmp_path_factory.mktemp("season") / "season.csv", SEASON)])
    catch_up(settings, [NBA])
    return settings


@pytest.fixture
def settings(new_settings, rated):
    return new_settings(copy_of=rated)


@pytest.fixture
def put(settings, tmp_path):
    def put(games, name="more.csv", header=COLUMNS, **options):
        return import_files(settings, [games_file(tmp_path / name, games, header)], **options)

    return put


@pytest.fixture
def published(settings, rows):
    return lambda: {name: set(rows(settings, f"table rankings.{name}")) for name in PUBLISHED}


def errors(settings):
    return "\n".join(read_status(settings).problems)


def scrape(settings, *records):
    with open_database(settings) as database, database.transaction():
        frames = {type(records[0]): pd.DataFrame(records)}
        load(database, NBA, frames, Origin("espn", TODAY), [*settings.sources, "import"])


def test_a_rating_after_an_import_brings_season_odds_and_a_clean_bill(rated, rows):
    assert rows(rated, "select as_of, round(sum(expected_wins)) from rankings.season_odds group by 1") == [
        (TODAY, 1230)
    ]
    assert errors(rated) == ""
    assert "nba has no result after 2022-11-09" in errors(rated.replace(today=date(2026, 11, 10)))


def test_a_week_with_utc_dates_is_the_stored_games(put, published):
    before = published()["games"]
    summary = put(mistakes.shifted(WEEK, 1))
    assert published()["games"] == before
    assert f"recognised as stored ones of another date ({len(WEEK)})" in summary.notices[0]


def test_undo_takes_a_file_back_with_all_that_was_published_from_it(settings, put, published):
    before = published()
    put(
        [
            *mistakes.with_sides_reversed(WEEK),
            *mistakes.shifted(WEEK[:3], -365),
            *mistakes.shifted(WEEK[:1], 9000),
        ]
    )
    catch_up(settings, [NBA])
    assert [name for name, rows in published().items() if rows == before[name]] == ["standings"]
    assert "import 2" in undo_import(settings, "last")
    assert published() == before
    with pytest.raises(InputError, match=r"no import '2' to undo.*1 \(season.csv\)"):
        undo_import(settings, "2")
    undo_import(settings, "1")
    assert not any(published().values())


def test_undo_rates_again_a_league_that_has_only_some_of_its_methods(new_settings, tmp_path, rows):
    settings, tables = new_settings(league_entries=("nba",), today=TODAY), []
    for name, games in (("season.csv", PLAYED), ("more.csv", mistakes.with_scores_swapped(WEEK))):
        import_files(settings, [games_file(tmp_path / name, games)], is_override=bool(tables))
        catch_up(settings, [NBA], methods=["elo"])
        tables.append(set(rows(settings, "table rankings.history")))
    undo_import(settings, "last")
    assert set(rows(settings, "table rankings.history")) == tables[0] != tables[1]


def test_undoing_a_new_version_brings_back_the_last(settings, put, published):
    extra = mistakes.shifted(WEEK[:4], -365)
    put(extra)
    before = published()["games"]
    put(extra[:1] + extra[2:])
    assert len(published()["games"]) == len(before) - 1
    undo_import(settings, "last")
    assert published()["games"] == before


def test_a_dry_run_tells_the_same_and_changes_nothing(settings, put, database):
    before, swapped = all_rows(database), mistakes.with_sides_reversed(PLAYED)
    told = put(swapped, is_dry_run=True)
    assert "1,230 games changed or gone" in undo_import(settings, "last", is_dry_run=True)
    assert all_rows(database) == before
    assert told.changed == put(swapped).changed == {"games": len(PLAYED)}


def test_a_source_wins_unless_a_file_overrides_it_and_its_line_follows_the_game(settings, put, rows):
    day, home, away, stage, *score = WEEK[0]
    game = Game(NBA.game_id(day, home, away), 2023, day, stage, "final", home, away, False, *score)
    scrape(settings, game)
    scrape(settings, Line(game.game_id, day, home, away, True, -3.5, None, None, None))
    priced = """
        select g.game_date, g.source, l.game_date as day
        from rankings.games as g inner join rankings.lines as l using (game_id)
    """
    [late] = mistakes.shifted(WEEK[:1], 1)
    assert "unless you add --override" in put(mistakes.with_scores_swapped(WEEK[:1])).notices[0]
    put([late], "late.csv", is_override=True)
    assert rows(settings, priced) == [(late[0], "import", late[0])]
    undo_import(settings, "last")
    assert rows(settings, priced) == [(day, "espn", day)]


def test_a_new_order_of_sources_or_a_new_window_rates_again(settings, rows):
    [(day, home, away, stage, *score)] = mistakes.with_scores_swapped(WEEK[:1])
    ratings = partial(rows, settings, "select * from rankings.history order by method, as_of, team")
    by_the_file = ratings()
    scrape(settings, Game(NBA.game_id(day, home, away), 2023, day, stage, "final", home, away, False, *score))
    catch_up(settings, [NBA])
    assert ratings() != by_the_file
    settings = settings.replace(sources=("import", *settings.sources))
    catch_up(settings, [NBA])
    assert ratings() == by_the_file
    catch_up(settings.replace(window=3), [NBA])
    by_three_games = ratings()
    catch_up(settings.replace(window=3), [NBA], date(2022, 1, 1))
    assert ratings() == by_three_games != by_the_file


def test_an_extra_game_is_an_error_that_stops_nothing_and_can_be_removed(settings, put, rows):
    day, home, _, stage, *score = WEEK[0]
    extra = (day, home, next(game[1] for game in WEEK[1:] if game[0] == day), stage, *score)
    put([extra])
    catch_up(settings, [NBA])
    assert rows(settings, "select round(sum(expected_wins)::numeric, 2) from rankings.season_odds") == [
        (1230,)
    ]
    assert "plays twice in a day" in errors(settings)
    assert "has more than 82 regular-season games a team" in errors(settings)
    put([(*extra[:4], None, None, "removed")], "fix.csv", f"{COLUMNS},status", is_override=True)
    catch_up(settings, [NBA])
    assert errors(settings) == ""


@pytest.mark.parametrize(
    ("games", "error"),
    [
        ([(*game[:4], 90, 100 + number % 9) for number, game in enumerate(WEEK)], "home teams that won 0 of"),
        ([*WEEK[:1], *mistakes.shifted(WEEK[:1], 1)], "look like one game"),
    ],
)
def test_rows_that_cannot_all_be_right_are_an_error_at_once(settings, put, rows, caplog, games, error):
    put(mistakes.shifted(games, -365))
    [(description,)] = rows(
        settings,
        "select description from ingest.problems where is_error",
    )
    assert error in description
    assert description in caplog.text


@pytest.mark.parametrize(("years_back", "is_asked_for"), [(1, True), (2, False)])
def test_a_remedy_promises_no_refetch_of_a_season_that_the_nights_do_not_reach(
    new_settings, tmp_path, rows, years_back, is_asked_for
):
    settings = new_settings(league_entries=("nba",), today=TODAY, past_seasons=1)
    twice = mistakes.shifted([*WEEK[:1], *mistakes.shifted(WEEK[:1], 1)], -280 - 365 * (years_back - 1))
    import_files(settings, [games_file(tmp_path / "twice.csv", twice)])
    [(remedy,)] = rows(settings, "select remedy from rankings.problems where kind = 'same_game_twice'")
    assert ("It is asked for again" in remedy) == is_asked_for


def test_a_corrected_result_leaves_the_odds_of_earlier_nights_alone(new_settings, tmp_path, rows):
    """But not those that were computed in hindsight, with the mistake in their schedule."""
    settings = new_settings(league_entries=("nba",), today=date(2022, 11, 1))
    import_files(settings, [games_file(tmp_path / "season.csv", SEASON)])
    catch_up(settings, [NBA])
    settings = settings.replace(today=TODAY)
    catch_up(settings, [NBA])
    import_files(settings, [games_file(tmp_path / "fix.csv", mistakes.with_sides_reversed(WEEK[-1:]))])
    assert f"out of date from {TODAY} on" in errors(settings)
    simulate(settings, NBA, as_of=date(2022, 11, 3))
    undo_import(settings, "last")
    assert rows(settings, "select distinct as_of, computed_on from results.season_odds order by 1") == [
        (date(2022, 11, 1), date(2022, 11, 1)),
        (date(2022, 11, 3), TODAY),
        (TODAY, TODAY),
    ]


def test_one_players_log_is_stored_and_moves_no_rating(settings, published, rows, tmp_path):
    before, lines = published()["history"], ["SEASON_ID,PLAYER_ID,PLAYER_NAME,GAME_DATE,MATCHUP,MIN,PTS,AST"]
    for day, home, away, *_ in PLAYED:
        lines += [f"22022,7,Ann Ace,{day},{home} vs. {away},36,21,4"] * (home == "BOS")
    (path := tmp_path / "ace.csv").write_text("\n".join(lines))
    import_files(settings, [path])
    catch_up(settings, [NBA])
    assert len(rows(settings, "table rankings.player_box_scores")) == len(lines) - 1 > 0
    assert published()["history"] == before
    assert errors(settings) == ""
    assert "not used until the others are imported" in "".join(read_status(settings).notes)


def test_a_removal_that_a_source_outranks_says_so(settings, put):
    day, home, away, stage, *scores = WEEK[-1]
    scrape(settings, Game(f"{day}-{away}-{home}", 2023, day, stage, "final", home, away, False, *scores))
    summary = put([(day, home, away, "removed")], header="date,home_team,away_team,status")
    assert "which stay unless you add --override (1)" in summary.notices[0]


def test_an_import_says_when_it_turns_games_round(put):
    assert f"whose home team it changes ({len(WEEK)})" in put(mistakes.with_sides_reversed(WEEK)).notices[0]


def test_moneylines_with_the_sides_reversed_are_an_error(settings, put):
    lines = [(*game[:3], *(150, -170)[:: 1 if game[4] > game[5] else -1]) for game in PLAYED]
    put(lines, header="date,home_team,away_team,home_moneyline,away_moneyline")
    assert "has moneylines that cannot be right" in errors(settings)


def test_an_override_of_one_figure_keeps_the_rest_of_the_line(settings, put, rows):
    put([(*WEEK[0][:3], -5, 221.5)], header="date,home_team,away_team,home_spread,total")
    put([(*WEEK[0][:3], -3)], "fix.csv", header="date,home_team,away_team,home_spread", is_override=True)
    assert rows(settings, "select home_spread, total from rankings.lines") == [(-3, 221.5)]


def test_an_override_takes_a_player_off_the_injury_report(settings, put, rows):
    header, listed = "date,team,player,status", "select player_name from rankings.absences order by 1"
    put([(TODAY, "BOS", "Ann Ace", "out"), (TODAY, "BOS", "Bo Big", "out")], header=header)
    put([(TODAY, "BOS", "Ann Ace", "Available")], "fit.csv", header=header)
    assert rows(settings, listed) == [("Ann Ace",), ("Bo Big",)]
    put([(TODAY, "BOS", "Ann Ace", "Available")], "fit.csv", header=header, is_override=True)
    assert rows(settings, listed) == [("Bo Big",)]
    undo_import(settings, "last")
    assert rows(settings, listed) == [("Ann Ace",), ("Bo Big",)]


@pytest.mark.parametrize("has_schedule", [False, True])
def test_a_month_that_the_files_skip_is_an_error(new_settings, tmp_path, has_schedule):
    settings = new_settings(league_entries=("nba",), today=date(2023, 3, 1))
    games = [
        (
            g.day,
            g.home_team,
            g.away_team,
            g.stage,
            *((g.home_score, g.away_score) if has_result else (None, None)),
        )
        for g in World().basketball_season(2023).games
        for has_result in [g.day < settings.today and g.day.month != 1]
        if g.stage == "regular" and (has_result or has_schedule)
    ]
    import_files(settings, [games_file(tmp_path / "season.csv", games)])
    assert "NBA 2022-23 lacks " in errors(settings)
