"""The formats. They have one reader, which gives whichever of results, lines and forecasts a table has."""

from ranking_core.leagues import League
from ranking_core.sources.files.file_format import FileFormat, has_two_scores
from ranking_core.sources.files.games import by_team, forecasts, lines, quotes
from ranking_core.sources.files.games.identity import GAME_COLUMNS, TEAM_COLUMNS, read_game
from ranking_core.sources.files.games.results import SCORE_COLUMNS, read_results
from ranking_core.sources.files.games.stages import STAGE_COLUMNS, leave_out_exhibitions
from ranking_core.sources.files.tabular.frames import Frames
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.synonyms import heading_key
from ranking_core.sources.files.tabular.table import Table

_ABOUT = ("league", *STAGE_COLUMNS, "status", "neutral", "arena", "notes")
_OPTIONAL = (
    *SCORE_COLUMNS,
    *_ABOUT,
    *lines.LINE_COLUMNS,
    *quotes.OPENING_COLUMNS,
    *quotes.QUOTE_COLUMNS,
    "favourite",
    "forecaster",
    *forecasts.FORECAST_COLUMNS,
)


def read_games(table: Table, league: League) -> Frames:
    has_lines, has_openings, has_forecasts = (
        any(map(table.has, it))
        for it in (lines.LINE_COLUMNS, quotes.OPENING_COLUMNS, forecasts.FORECAST_COLUMNS)
    )
    has_games = all(map(table.has, SCORE_COLUMNS)) or not (has_lines or has_openings or has_forecasts)
    is_all = has_games + has_lines + has_openings + has_forecasts == 1
    if heading_key(table.heading("home_team")) == "team1" and not (
        table.has("team") or table.has("elo_prob1")
    ):
        table.notes.append(f"The column {table.heading('home_team')} is taken for the home team.")
    forecaster = forecasts.read_forecaster(table) if has_forecasts else None
    game = read_game(table, league, forecaster)
    prices = lines.read_prices(table, league, game) if has_lines else {}
    quoted = quotes.read_quotes(table, league, game, prices)
    probabilities = forecasts.read_probabilities(table, is_all=is_all)
    frames = read_results(table, league, game, is_all=is_all) if has_games else {}
    if has_lines and "current" not in quoted:
        frames |= lines.lines_of(table, league, game, prices, is_all=is_all)
    frames |= quotes.quotes_of(table, league, quoted, is_all=is_all)
    return frames | forecasts.forecasts_of(table, game, forecaster, probabilities)


GAMES = FileFormat(
    Layout(
        "games",
        (*GAME_COLUMNS, *SCORE_COLUMNS),
        _OPTIONAL,
        remark="A game to come has empty cells for its scores",
    ),
    read_games,
    has_two_scores,
    TEAM_COLUMNS,
    prepare=leave_out_exhibitions,
)
SCHEDULE = GAMES._replace(layout=Layout("a schedule", GAME_COLUMNS, _OPTIONAL))
CLOSING_LINES = GAMES._replace(layout=Layout("closing lines", GAME_COLUMNS, _OPTIONAL, lines.LINE_COLUMNS))
OPENING_LINES = GAMES._replace(
    layout=Layout("opening lines", GAME_COLUMNS, _OPTIONAL, quotes.OPENING_COLUMNS)
)
FORECASTS = GAMES._replace(
    layout=Layout("outside forecasts", GAME_COLUMNS, _OPTIONAL, forecasts.FORECAST_COLUMNS)
)
GAMES_BY_TEAM = GAMES._replace(
    layout=Layout(
        "games by team",
        ("date", "team", "opponent", "home"),
        ("opponent_score", *_ABOUT, "total", "opponent_moneyline", "forecaster", "elo_i", *forecasts.MODELS),
        any_of=("PTS", "spread", "moneyline", "win_probability"),
        never=("player", "athlete_id", "PLAYER_ID", "FGA"),
    ),
    prepare=by_team.turn_to_games,
)
