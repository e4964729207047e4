"""Reads what the methods may know, in the shape that `leagues.evidence` describes."""

from datetime import date

import pandas as pd

from ranking_core.leagues import League, nba
from ranking_core.leagues.cricket.nations import UNRANKED
from ranking_core.leagues.evidence import CRICKET_YEARS_BEFORE, Evidence
from ranking_core.leagues.records import BOX_STATS
from ranking_core.store.database import Database
from ranking_core.store.frames import read_frame

_TEAM_STATS = ", ".join(
    f"{side}_box.{stat}::float8 as {side}_{stat}"
    for side in ("home", "away")
    for stat in BOX_STATS
    if stat != "points"
)
# Sources can differ on who is at home on a neutral floor, so a line is turned to fit its game.
# Where no source gives a finished game's closing line, the last one quoted stands in.
_NBA_GAMES = f"""
    select
        g.game_id, 'nba' as league, g.game_date, g.stage,
        g.home_team as home, g.away_team as away, g.is_neutral,
        case when g.status = 'final' then g.game_date + 1 end as counts_from,
        (g.home_score > g.away_score)::int::float8 as home_result,
        (g.home_score - g.away_score)::float8 as home_margin,
        g.home_score::float8 as home_points, g.away_score::float8 as away_points, {_TEAM_STATS},
        case when l.home_team = g.home_team then l.home_spread else -l.home_spread end as home_spread,
        l.total,
        case when l.home_team = g.home_team then l.home_moneyline else l.away_moneyline end::float8
            as home_moneyline,
        case when l.home_team = g.home_team then l.away_moneyline else l.home_moneyline end::float8
            as away_moneyline
    from facts.nba_games as g
    left join facts.box_scores as home_box on (home_box.game_id, home_box.team) = (g.game_id, g.home_team)
    left join facts.box_scores as away_box on (away_box.game_id, away_box.team) = (g.game_id, g.away_team)
    left join facts.lines as l on l.game_id = g.game_id and g.status = 'final'
    where g.game_date between %(first)s and %(last)s and g.status in ('final', 'scheduled')
        and g.home_team = any(%(teams)s) and g.away_team = any(%(teams)s)
    order by counts_from, g.game_id
"""
_FUTURES = """
    with listings as (
        select date, array_agg((team, title_odds, win_total)::text order by team) as prices
        from facts.futures
        where date between %(first)s and %(last)s
        group by date
    ), moves as (
        select date, prices is distinct from lag(prices) over (order by date) as has_moved from listings
    )
    select date, team, title_odds::float8, win_total
    from facts.futures inner join moves using (date)
    where has_moved and team = any(%(teams)s)
    order by date, team
"""
_ABSENCES = """
    select date, team, coalesce(player_id, -1) as player, status
    from facts.matched_absences
    where date between %(first)s and %(last)s and team = any(%(teams)s)
    order by date, team, player, status
"""
_PLAYER_GAMES = f"""
    select game_id as game, team, player_id as player, {", ".join(BOX_STATS)}, plus_minus
    from facts.player_box_scores
    where game_id >= %(first)s::text and game_id < (%(last)s + 1)::text and team = any(%(teams)s)
    order by game_id, player_id
"""
_MATCHES = """
    select
        game_id, league, game_date, 'regular' as stage, home_team as home, away_team as away, is_neutral,
        end_date + 1 as counts_from,
        case
            when winner is not null then (winner = home_team)::int
            when result <> 'no_result' then 0.5
        end::float8 as home_result,
        result, margin_runs::float8, margin_wickets::float8, host
    from facts.cricket_games
    where league = any(%(family)s) and game_date between %(first)s and %(last)s
        and home_team <> all(%(unranked)s) and away_team <> all(%(unranked)s)
        and (%(teams)s::text[] is null or array[home_team, away_team] <@ %(teams)s::text[])
    order by counts_from, game_id
"""
_SPAN = {
    "basketball": """
        select least(games.first, futures.first) as first, greatest(games.last, futures.last) as last
        from (select min(game_date) as first, max(game_date) as last from facts.nba_games) as games
        cross join (select min(date) as first, max(date) as last from facts.futures) as futures
    """,
    "cricket": """
        select min(game_date) as first, max(end_date) as last from facts.matches
        where league = any(%(family)s)
    """,
}


def stored_seasons(database: Database, league: League) -> range:
    """From the first to the last season of which anything is stored."""
    first, last = database.rows(_SPAN[league.sport], {"family": list(league.family)})[0]
    return range(league.season_of(first), league.season_of(last) + 1) if first else range(0)


def first_own_season(database: Database, league: League) -> int | None:
    """A cricket league has nothing to publish before its own first match, however old its family is."""
    query = "select min(game_date) from facts.matches where league = %(league)s"
    first = database.value(query, {"league": league.name})
    return league.season_of(first) if first else None


def read_evidence(
    database: Database,
    league: League,
    season: int,
    since: date | None = None,
    teams: tuple[str, ...] | None = None,
) -> Evidence:
    """A season's evidence; or, where they are given, that from `since` on and among `teams` alone."""
    last = league.last_day(season)
    if league.sport == "basketball":
        return _nba_evidence(database, league, season, since or league.first_day(season), teams)
    span = {"first": since or league.first_day(season - CRICKET_YEARS_BEFORE), "last": last}
    sides = {"family": list(league.family), "unranked": list(UNRANKED), "teams": teams and list(teams)}
    matches = read_frame(database, _MATCHES, span | sides)
    teams = teams or tuple(sorted({*matches["home"].unique(), *matches["away"].unique()}))
    return Evidence(league, season, teams, _numbered(matches, teams, "home", "away"))


def _nba_evidence(
    database: Database, league: League, season: int, first: date, teams: tuple[str, ...] | None
) -> Evidence:
    teams = teams or nba.teams_in(season)
    values = {"first": first, "last": league.last_day(season), "teams": list(teams)}
    games = read_frame(database, _NBA_GAMES, values)
    players = read_frame(database, _PLAYER_GAMES, values).astype(
        dict.fromkeys((*BOX_STATS, "plus_minus"), float)
    )
    players["game"] = pd.Index(games["game_id"][games["counts_from"].notna()]).get_indexer(
        pd.Index(players["game"])
    )
    return Evidence(
        league,
        season,
        teams,
        games=_numbered(games, teams, "home", "away"),
        futures=_numbered(read_frame(database, _FUTURES, values), teams, "team"),
        absences=_numbered(read_frame(database, _ABSENCES, values), teams, "team"),
        player_games=_numbered(players[players["game"] >= 0].reset_index(drop=True), teams, "team"),
    )


def _numbered(frame: pd.DataFrame, teams: tuple[str, ...], *columns: str) -> pd.DataFrame:
    index = pd.Index(teams, dtype="str")
    return frame.assign(**{column: index.get_indexer(pd.Index(frame[column])) for column in columns})
