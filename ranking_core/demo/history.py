"""Writes the simulated world as files that `rankings import` reads."""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

import numpy as np
import pandas as pd

from ranking_core.demo.basketball import LEAGUE
from ranking_core.demo.basketball.box_scores import STATS
from ranking_core.demo.basketball.schedule import CODES
from ranking_core.demo.basketball.season import BasketballSeason
from ranking_core.demo.cricinfo import FORMATS
from ranking_core.demo.cricket_year import LEAGUES, margin_text, serial_number, winner_text
from ranking_core.demo.world import World

_STAGE_DIGITS = {"regular": 2, "playoff": 4, "play_in": 5}


def write_history(
    folder: Path,
    seasons: int,
    *,
    first_season: int = 2022,
    player_seasons: int | None = None,
    world: World | None = None,
) -> None:
    """Writes whole seasons, even future ones, as `KIND/SEASON.csv.gz`.

    Player box scores and absences, the bulk of it, cover the last `player_seasons`: by default, all.
    """
    world = world or World()
    for number in range(seasons):
        season = world.basketball_season(first_season + number)
        sides = _sides(season)
        tables = {
            f"{LEAGUE.name}/team_box": _with_stats(sides, season.box_scores.teams),
            f"{LEAGUE.name}/closing_lines": _lines(season),
            f"{LEAGUE.name}/futures": pd.DataFrame(_futures(season)),
            "cricket/matches": pd.DataFrame(_matches(world, season.season)),
        }
        if player_seasons is None or number >= seasons - player_seasons:
            tables[f"{LEAGUE.name}/player_box"] = _player_box(season, sides)
            tables[f"{LEAGUE.name}/absences"] = pd.DataFrame(_absences(season))
        for kind, table in tables.items():
            (folder / kind).mkdir(parents=True, exist_ok=True)
            compression = {"method": "gzip", "compresslevel": 1, "mtime": 0}
            table.to_csv(folder / kind / f"{season.season}.csv.gz", index=False, compression=compression)


def _sides(season: BasketballSeason) -> pd.DataFrame:
    """The columns of the league's own game log that say who played whom: home, then away, for each game."""
    start = season.season - 1
    return pd.DataFrame(
        {
            "SEASON_ID": f"{_STAGE_DIGITS[game.stage]}{start}",
            "TEAM_ID": LEAGUE.teams[team].ids["stats"],
            "TEAM_ABBREVIATION": team,
            "TEAM_NAME": LEAGUE.teams[team].name,
            "GAME_ID": f"00{_STAGE_DIGITS[game.stage]}{start % 100:02}{game.number + 1:05}",
            "GAME_DATE": game.day.isoformat(),
            "MATCHUP": f"{team} {versus} {opponent}",
            "WL": "W" if has_won else "L",
        }
        for game in season.games
        for team, versus, opponent, has_won in (
            (game.home_team, "vs.", game.away_team, game.home_score > game.away_score),
            (game.away_team, "@", game.home_team, game.away_score > game.home_score),
        )
    )


def _with_stats(rows: pd.DataFrame, stats: np.ndarray) -> pd.DataFrame:
    return rows.assign(**dict(zip(STATS, stats.reshape(-1, len(STATS)).T, strict=True)))


def _player_box(season: BasketballSeason, sides: pd.DataFrame) -> pd.DataFrame:
    rosters = pd.DataFrame(
        {"TEAM_ABBREVIATION": team, "PLAYER_ID": player.number, "PLAYER_NAME": player.name}
        for team, players in zip(CODES, season.rosters.players, strict=True)
        for player in players
    )
    lines = _with_stats(sides.merge(rosters, how="left"), season.box_scores.players)
    return lines[lines["MIN"] > 0]


def _lines(season: BasketballSeason) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (game.day, game.home_team, game.away_team, game.home_spread, game.total, *game.moneylines)
            for game in season.games
        ],
        columns=[
            "date",
            "home_team",
            "away_team",
            "home_spread",
            "total",
            "home_moneyline",
            "away_moneyline",
        ],
    )


def _futures(season: BasketballSeason) -> Iterator[dict[str, object]]:
    """Title odds every thirty days of the regular season, and win totals on opening night."""
    for days in range(0, 170, 30):
        day = season.opening_night + timedelta(days=days)
        totals = {} if days else season.win_totals()
        for team, odds in season.title_odds(day).items():
            yield {"date": day, "team": team, "title_odds": f"{odds:+}", "win_total": totals.get(team)}


def _absences(season: BasketballSeason) -> Iterator[dict[str, object]]:
    for game in season.games:
        for team in (game.home_team, game.away_team):
            for player in season.injured(game.day, team):
                yield {"date": game.day, "team": team, "player": player.name, "status": "out"}


def _matches(world: World, year: int) -> Iterator[dict[str, object]]:
    for league in LEAGUES.values():
        for match in world.cricket_year(league.name, year):
            yield {
                "match_id": match.game_id,
                "format": FORMATS[league.format or ""],
                "gender": league.gender,
                "number": serial_number(match),
                "start_date": match.game_date,
                "end_date": match.end_date,
                "team_1": match.first_team,
                "team_2": match.second_team,
                "winner": winner_text(match),
                "margin": margin_text(match),
                "ground": match.ground,
                "host": match.host,
                "series": None,
            }
