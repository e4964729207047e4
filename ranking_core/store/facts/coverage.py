"""How complete the stored games are. A source's own word for it is never taken."""

from datetime import date, timedelta
from typing import Any

from ranking_core.leagues import NBA, nba
from ranking_core.leagues.coverage import PLAYOFF_SERIES, Coverage
from ranking_core.leagues.cricket import nations
from ranking_core.store.database import Database

DUE_AFTER = timedelta(days=3)

_SEASONS = """
    with games as materialized (
        select *, least(home_team, away_team) as one_team, greatest(home_team, away_team) as other_team
        from facts.nba_games
        where game_date between %(first)s and %(last)s
    ),
    playoffs as (
        select
            season, one_team, other_team, game_date,
            (home_score > away_score) = (home_team = one_team) as is_won_by_one,
            home_team = first_value(home_team) over (
                partition by season, one_team, other_team order by game_date
            ) as is_at_first_court
        from games
        where stage = 'playoff' and status = 'final'
    ),
    series as (
        select
            season,
            -- Until 2002 the first round took three wins.
            greatest(count(*) filter (where is_won_by_one), count(*) filter (where not is_won_by_one))
                >= case when season > 2002 then 4 else 3 end as is_decided,
            string_agg(case when is_at_first_court then 'H' else 'A' end, '' order by game_date) as courts
        from playoffs
        group by season, one_team, other_team
    ),
    postseasons as (
        select season, count(*) filter (where is_decided) as decided_series, array_agg(courts) as courts
        from series
        group by season
    )
    select
        season,
        count(*) filter (where stage = 'regular' and status <> 'postponed') as regular_games,
        count(*) filter (where stage = 'regular' and status = 'postponed') as postponed_games,
        count(*) filter (where stage = 'play_in' and status = 'final') as play_in_games,
        coalesce(decided_series, 0) as decided_series,
        coalesce(courts, '{}') as series_courts,
        -- Once there is a champion, a playoff game that is still listed was not needed.
        coalesce(array_agg(game_id order by game_id) filter (
            where status = 'scheduled' and game_date < %(due)s
                and (stage <> 'playoff' or coalesce(decided_series, 0) < %(series)s)
        ), '{}') as overdue_games,
        bool_and(espn_event_id is not null or status <> 'final') as has_event_ids,
        max(game_date) filter (where stage = 'regular' and status <> 'postponed') as last_regular_day,
        max(game_date) filter (where status = 'final') as last_result_day,
        min(game_date) filter (where status = 'scheduled') as first_open_day
    from games
    left join postseasons using (season)
    group by season, decided_series, courts
    order by season
"""
_WITHOUT_BOX_SCORES = """
    select
        season,
        count(*) filter (where lacks_box_score) as team,
        count(*) filter (where lacks_players) as player,
        count(*) filter (
            where (lacks_box_score or lacks_players) and stage = 'regular' and game_date < %(due)s
        ) as overdue
    from facts.box_score_gaps
    where game_date between %(first)s and %(last)s and (lacks_box_score or lacks_players)
    group by season
    order by season
"""
_OVERDUE = {
    "scores": """
        select min(game_date) from facts.nba_games
        where status = 'scheduled' and game_date between %(first)s and %(last)s and game_date > all(
            select game_date from facts.nba_games where status = 'final' order by game_date desc limit 1
        )
    """,
    "box_scores": """
        select min(game_date) from facts.nba_games
        where status = 'final' and game_date between %(first)s and %(last)s and (
            game_id > all(select game_id from facts.box_scores order by game_id desc limit 1)
            or stage = 'regular'
                and game_id > all(select game_id from facts.player_box_scores order by game_id desc limit 1)
        )
    """,
}


def read_seasons(database: Database, first: date, last: date, today: date) -> list[Coverage]:
    """Each season that has a day from `first` to `last`, newest first, whether or not it is stored."""
    numbers = range(nba.season_of(last), nba.season_of(first) - 1, -1)
    span = {"first": nba.first_day(nba.season_of(first)), "last": NBA.last_day(nba.season_of(last))}
    stored = {season.season: season for season in read_stored_seasons(database, today, **span)}
    return [stored.get(number, Coverage(today, number)) for number in numbers]


def read_stored_seasons(
    database: Database, today: date, first: date = date.min, last: date = date.max
) -> list[Coverage]:
    values = {"first": first, "last": last, "due": today - DUE_AFTER, "series": PLAYOFF_SERIES}
    return [Coverage(today, **row._asdict()) for row in database.rows(_SEASONS, values)]


def games_without_box_scores(database: Database, first: date, last: date, today: date) -> list[Any]:
    """By season, the games that lack a side's `team` or `player` rows, and the regular ones `overdue`."""
    return database.rows(_WITHOUT_BOX_SCORES, {"first": first, "last": last, "due": today - DUE_AFTER})


def matches_from(database: Database, source: str, league: str, year: int, before: date) -> int:
    """How many of a year's matches that source has given."""
    query = """
        select count(*) from facts.matches
        where (source, league) = (%(source)s, %(league)s)
            and game_date between make_date(%(year)s, 1, 1) and make_date(%(year)s, 12, 31)
            and end_date < %(before)s
    """
    return int(database.value(query, {"source": source, "league": league, "year": year, "before": before}))


def first_overdue_day(database: Database, topic: str, first: date, last: date) -> date | None:
    """The first day of games from `first` to `last` that comes after the newest score or box score."""
    day: date | None = database.value(_OVERDUE[topic], {"first": first, "last": last})
    return day


def new_nations(database: Database) -> dict[str, int]:
    """The stored cricket teams that are on no list of ours, with their number of matches."""
    rows = database.rows(
        """
        select team, count(*) as matches
        from facts.matches, unnest(array[first_team, second_team]) as team
        group by team
        order by team
        """
    )
    return {row.team: row.matches for row in rows if row.team not in nations.NATIONS}


def matches_without_a_host(database: Database) -> int:
    query = """
        select count(*) from facts.matches as m
        where not exists (select from facts.hosts as h where h.game_id = m.game_id)
    """
    return int(database.value(query))


def years_with_matches(database: Database, first: date) -> set[tuple[str, int]]:
    """Each cricket league with each year, from `first` on, in which it has a match."""
    query = """
        select distinct league, extract(year from game_date)::integer as year from facts.matches
        where game_date >= %(first)s
    """
    return {(row.league, row.year) for row in database.rows(query, {"first": first})}
