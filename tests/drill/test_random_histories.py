"""Random sequences of good and bad replies, imports and undos, in the simulated world, by seed.

After two good nights the published tables must equal a clean run's, and `status` must never have passed
while the stored rows contradicted each other. October settles on the way, so some mistakes are its last word.
"""

import random
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

import pandas as pd
import pytest

from ranking_core.demo import World, serve
from ranking_core.errors import RankingsError
from tests.drill import faults, mistakes
from tests.drill.faults import on, status
from tests.edge import import_files, read_status, run_night, undo_import

pytestmark = pytest.mark.drill

WORLD = World()
FIRST_NIGHT, *NIGHTS = (date(2022, 10, 30) + timedelta(days=number) for number in range(8))
GOOD_NIGHTS = 2
PUBLISHED = {
    "games": "select to_jsonb(g) - 'source' from rankings.games as g order by game_id",
    "box scores": "select to_jsonb(b) - 'source' from rankings.box_scores as b order by game_id, team",
    "players": """
        select to_jsonb(p) - 'source' - 'player_id' from rankings.player_box_scores as p
        where season = 2023 order by game_id, player_name
    """,
    "lines": "select * from rankings.lines order by game_id",
    "ratings": "select * from rankings.history order by league, method, as_of, team",
    "forecasts": "select * from rankings.predictions order by game_id, method",
    "scorecard": "select * from rankings.scorecard order by league, season, method",
    "standings": "select * from rankings.standings order by as_of, team",
    "season odds": "select * from rankings.season_odds order by as_of, team",
}
REPLIES = {
    "a day late": ("scoreboard", mistakes.a_day_late()),
    "many a day late": ("scoreboard", mistakes.a_day_late(9)),
    "scores swapped": ("scoreboard", mistakes.scores_swapped(2)),
    "sides reversed": ("scoreboard", mistakes.sides_reversed()),
    "a result dropped": ("scoreboard", mistakes.results_dropped()),
    "many dropped": ("scoreboard", mistakes.results_dropped(12)),
    "listed twice": ("scoreboard", mistakes.listed_twice()),
    "called cancelled": ("scoreboard", mistakes.called_cancelled),
    "in the future": ("scoreboard", mistakes.result_in_the_future),
    "no events": ("scoreboard", mistakes.no_events),
    "no odds": ("/odds", status(404)),
    "no players": ("summary", mistakes.no_players),
    "not playing": ("summary", mistakes.starters_marked_as_not_playing),
    "no minutes": ("summary", mistakes.no_minutes),
    "both teams": ("summary", mistakes.players_under_both_teams),
    "refused": ("scoreboard|summary|parquet", status(403)),
    "empty years": ("match_results", mistakes.empty_year),
    "an invented match": ("match_results", mistakes.invented_match),
    "a match dropped": ("match_results", mistakes.match_dropped),
}
HARMLESS_FILES = {
    "right": lambda games: games,
    "a day late": partial(mistakes.shifted, days=1),
    "reversed": mistakes.with_sides_reversed,
    "swapped": mistakes.with_scores_swapped,
    "an old schedule": lambda games: mistakes.as_schedule(mistakes.shifted(games, -1)),
}
"""The sources outrank these, so they can stay. With --override, and any other file, an undo must follow."""
FILES = HARMLESS_FILES | {
    "a week early": partial(mistakes.shifted, days=-7),
    "a mistyped year": partial(mistakes.shifted, days=7305),
}


def night(settings, mirror, day, mistaken=()):
    mirror.today, mirror.intercept = day, faults.all_of([on(*REPLIES[name]) for name in mistaken])
    settings = settings.replace(mirror=mirror.url, today=day)
    with suppress(*[RankingsError] * bool(mistaken)):
        run_night(settings, settings.leagues)
    return settings


@pytest.fixture(scope="module")
def started(new_settings):
    sources = ("espn", "sportsdataverse", "cricinfo")
    with serve(world=WORLD) as mirror:
        settings = new_settings(league_entries=("nba", "test-men"), past_seasons=1, sources=sources)
        return night(settings, mirror, FIRST_NIGHT)


@pytest.fixture(scope="module")
def clean(new_settings, started):
    settings = new_settings(copy_of=started)
    with serve(world=WORLD) as mirror:
        for day in NIGHTS:
            settings = night(settings, mirror, day)
            assert read_status(settings).problems == []
    return settings


def contradictions(query, today):
    """Worked out from the published rows, with none of the service's own checks."""
    games = query("""
        select game_id, game_date, home_team, away_team, home_score, away_score, stage, season
        from rankings.games where league = 'nba' and status in ('final', 'scheduled')
    """)
    scores = {(g[0], team): points for g in games for team, points in zip(g[2:4], g[4:6], strict=True)}
    for table in ("box_scores", "player_box_scores"):
        sums = query(f"select game_id, team, sum(points) from rankings.{table} group by 1, 2")
        yield from (game for game, team, points in sums if scores[game, team] != points)
    yield from (day for day, count in Counter((g[1], t) for g in games for t in g[2:4]).items() if count > 1)
    seasons = Counter((g[7], team) for g in games for team in g[2:4] if g[6] == "regular")
    yield from (team for team, count in seasons.items() if count != 82)
    sides = "select game_id from rankings.games as g inner join rankings.lines as l using (game_id) where "
    yield from query(sides + "g.home_team <> l.home_team and g.source = l.source")
    results = {(g[1], frozenset(zip(g[2:4], g[4:6], strict=True))) for g in games if g[4]}
    yield from (day for day, result in results if day > today or (day + timedelta(1), result) in results)


@pytest.mark.parametrize("seed", range(6))
def test_any_sequence_ends_as_a_clean_run_and_status_never_hides_a_contradiction(
    new_settings, started, clean, rows, tmp_path, seed
):
    chance, settings, to_undo, story = random.Random(seed), new_settings(copy_of=started), [], []
    query = partial(rows, settings)

    def watch(step):
        story.append(step)
        assert read_status(settings).problems or not list(contradictions(query, settings.today)), story
        totals = query("select sum(expected_wins) from rankings.season_odds group by as_of")
        assert [total for (total,) in totals] == pytest.approx([1230] * len(totals), abs=0.05), story

    def import_a_file():
        name, is_override = chance.choice(list(FILES)), chance.random() < 0.3
        last = settings.today - timedelta(days=chance.randint(2, 4))
        games = mistakes.stored_games(partial(rows, clean), last - timedelta(days=chance.randint(0, 6)), last)
        path = mistakes.games_file(tmp_path / f"{len(story)}.csv", FILES[name](games))
        with suppress(RankingsError):
            import_files(settings, [path], is_override=is_override)
        if is_override or name not in HARMLESS_FILES or chance.random() < 0.3:
            to_undo.extend(
                query("select import_id from rankings.imports where path = %(path)s", path=str(path))
            )
        watch(f"import {name} through {last}" + " with --override" * is_override)

    def undo():
        (import_id,) = to_undo.pop(chance.randrange(len(to_undo)))
        undo_import(settings, str(import_id))
        watch(f"undo {import_id}")

    with serve(world=WORLD) as mirror:
        for day in NIGHTS[:-GOOD_NIGHTS]:
            mistaken = chance.sample(list(REPLIES), chance.randint(0, 4))
            settings = night(settings, mirror, day, mistaken or ["a match dropped"])
            watch(f"{day}: {mistaken}")
            for _ in range(chance.randint(0, 2)):
                undo() if to_undo and chance.random() < 0.4 else import_a_file()
        while to_undo:
            undo()
        for day in NIGHTS[-GOOD_NIGHTS:]:
            settings = night(settings, mirror, day)
            watch(f"{day}")

    for name, table in PUBLISHED.items():
        ours, theirs = (pd.DataFrame(rows(each, table)) for each in (settings, clean))
        pd.testing.assert_frame_equal(ours, theirs, rtol=0, atol=1e-7, obj=f"{name} after {story}")
    assert read_status(settings).problems == []
    assert query("select description from rankings.problems") == [], story
