"""Mirrors the leagues and franchises of `ranking_core.leagues` in tables, for keys and views to use."""

from psycopg2.extras import execute_values

from ranking_core.leagues import LEAGUES, nba
from ranking_core.store.database import Database


def sync_vocabulary(database: Database) -> None:
    with database.connection.cursor() as cursor:
        execute_values(
            cursor,
            """
            insert into facts.leagues (league, title, sport, default_method) values %s
            on conflict (league) do update
            set title = excluded.title, default_method = excluded.default_method
            """,
            [
                (league.name, league.title, league.sport.replace("basketball", "nba"), league.methods[0])
                for league in LEAGUES.values()
            ],
        )
        execute_values(
            cursor,
            """
            insert into facts.nba_teams (team, team_name) values %s
            on conflict (team) do update set team_name = excluded.team_name
            """,
            [(team.code, team.name) for team in nba.TEAMS.values()],
        )
