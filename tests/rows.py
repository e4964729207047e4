"""A few awkward rows for each stage of the schema, and a way to tell whether any row has changed."""

import re

from psycopg2.sql import SQL, Identifier

# By the migration after which they fit.
ROWS = {
    "0001": r"""
        insert into facts.nba_games (
            game_id, season, game_date, stage, status, home_team, away_team, is_neutral,
            home_score, away_score, source
        ) values ('g', 2023, '2022-12-14', 'regular', 'final', 'GSW', 'BKN', false, 101, 99, 'import');
        insert into facts.players (player_name) values (E'N. Jokić\t"\\.\nSET transaction_timeout = 0;\n');
        insert into facts.futures (date, team, title_odds, source) values ('2022-12-14', 'GSW', 650, 'espn');
    """,
    "0002": r"""
        insert into ingest.replies (source, topic, url, page, sha256, body_gzip)
        values ('espn', 'futures', 'u', '{}', '\x00', '\x1f8b00ff0a5c2e0a');
    """,
    "0003": """
        insert into results.ratings (league, method, as_of, team, rank, games, rating)
        values ('nba', 'elo', '2022-12-15', 'GSW', 1, 1, 0.1::float8 + 0.2::float8);
        insert into results.live_predictions (
            league, method, game_date, game_id, as_of, home_team, away_team,
            home_win_probability, draw_probability, made_at
        ) values ('nba', 'elo', '2022-12-14', 'g', '2022-12-14', 'GSW', 'BKN', 0.6, 0, now());
    """,
}


FIRST_VOCABULARY = """
    insert into facts.leagues values ('nba', 'NBA', 'nba', 'power');
    insert into facts.nba_teams values ('GSW', 'Golden State Warriors'), ('BKN', 'Brooklyn Nets');
"""
WITH_A_LEAGUE = ("facts.games", "facts.players", "facts.futures", "ingest.replies")


def add_rows(database, through=None):
    """To today's schema, or to that after one of the migrations."""
    statements = "".join(rows for migration, rows in ROWS.items() if migration <= (through or "9999"))
    if through and through < "0010":
        database.execute(FIRST_VOCABULARY + statements)
        return
    if through:
        database.execute("insert into facts.leagues values ('nba', 'NBA', 'basketball', 'power')")
    statements = statements.replace("nba_games", "games")
    for table in WITH_A_LEAGUE:
        statements = re.sub(rf"({table} \()(.*?values \()", r"\1league, \2'nba', ", statements, flags=re.S)
    database.execute(statements)


def all_rows(database):
    """Every table's rows, as sorted dictionaries."""
    return _each_table(database, "select to_jsonb(t) from {} as t order by t::text")


def checksums(database):
    """Like `all_rows`, for tables too large to fetch."""
    return _each_table(database, "select sum(hashtextextended(t::text, 0)) from {} as t")


def _each_table(database, query):
    tables = database.rows(
        "select schemaname, tablename from pg_tables "
        "where schemaname in ('claims', 'facts', 'ingest', 'results')"
    )
    return {
        ".".join(name): [row[0] for row in database.rows(SQL(query).format(Identifier(*name)))]
        for name in tables
    }
