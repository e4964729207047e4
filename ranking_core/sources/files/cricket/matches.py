"""A table of matches in Cricinfo's spellings, between nations or between the clubs of a league."""

from collections.abc import Sequence
from datetime import date
from functools import partial

import numpy as np

from ranking_core.errors import InputError
from ranking_core.leagues import League, shipped
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.records import Match
from ranking_core.leagues.teams import team_key
from ranking_core.sources.cricket.outcomes import NO_WINNER, Margin, lacks_margins, read_margin, read_result
from ranking_core.sources.files.cricket.clubs import TEAM_COLUMNS, club_league_of, set_aside_clubs
from ranking_core.sources.files.file_format import first_year
from ranking_core.sources.files.games.statuses import read_status
from ranking_core.sources.files.tabular import cells
from ranking_core.sources.files.tabular.frames import Column, Frames
from ranking_core.sources.files.tabular.layout import Layout
from ranking_core.sources.files.tabular.table import Table
from ranking_core.sources.files.teams import bearers_in, read_teams
from ranking_core.sources.files.which_league.stated import (
    keep_rows_of,
    keep_stated,
    read_league_column,
    refusal,
)

FORMATS = {"Test": "test", "ODI": "odi", "T20I": "t20i"}
CLUB_FORMATS = FORMATS | {"T20": "t20i", "List A": "odi", "ODM": "odi", "first-class": "test", "MDM": "test"}
GENDERS = {"men": "men", "women": "women", "male": "men", "female": "women"}
MATCHES = Layout(
    "cricket matches",
    ("match_id", "format", "gender", "start_date", "end_date", *TEAM_COLUMNS, "winner", "margin"),
    ("league", "ground", "host", "status"),
)


def wanted_leagues(leagues: Sequence[League], named: League | None) -> list[League]:
    """The nations' formats inform each other, so with one of them on, the matches of all are loaded."""
    if named:
        return [named]
    has_nations = any(league.has_nations for league in leagues)
    return [*leagues, *(_nations_leagues() if has_nations else ())]


def read_matches(table: Table, leagues: Sequence[League], named: League | None) -> Frames:
    clubs = _club_league(table, leagues, named)
    fields = _read_clubs(table, clubs) if clubs else _read_nations(table, leagues, named)
    margin = table.read("margin", read_margin, required=False)
    teams = fields["first_team"], fields["second_team"]
    status = table.peek("status", read_status)
    outcome = table.combine("winner", _outcome, status, fields.pop("winner"), margin, *teams)
    if lacks_margins(outcome.part(0).at(np.flatnonzero(table.kept))):
        raise InputError("column margin: no win has a margin, so every one would count as awarded")
    return table.frame(
        Match,
        **fields,
        game_id=table.read("match_id", lambda text: str(cells.identifier(text))),
        result=outcome.part(0),
        winner=outcome.part(1),
        margin_runs=outcome.part(2),
        margin_wickets=outcome.part(3),
        ground=table.read("ground", required=False),
    )


def _outcome(status: str | None, winner: str, margin: Margin | None, *teams: str) -> tuple[object, ...]:
    return ("removed", None, None, None) if status == "removed" else read_result(winner, margin, *teams)


def _nations_leagues() -> list[League]:
    return [league for league in shipped().values() if league.has_nations]


def _club_league(table: Table, leagues: Sequence[League], named: League | None) -> League | None:
    """The league of clubs that the table is read for. None for the nations."""
    column = read_league_column(table, leagues)
    stated = [league for league in table.distinct(column) if league]
    wanted = [league for league in wanted_leagues(leagues, named) if league in stated]
    if wanted and all(league.has_nations for league in wanted):
        keep_rows_of(table, column, wanted)
        named = wanted[0]
    elif stated:
        named = keep_stated(table, leagues, named)
    return club_league_of(table, leagues, named)


def _read_nations(table: Table, leagues: Sequence[League], named: League | None) -> dict[str, Column]:
    by_kind = {(league.format, league.gender): league for league in _nations_leagues()}
    set_aside_clubs(table, leagues)
    form, gender = table.read("format", cells.one_of(FORMATS)), table.read("gender", cells.one_of(GENDERS))
    league = table.combine("format", lambda *kind: by_kind[kind], form, gender)
    league = table.combine("league", _as_stated, league, read_league_column(table, leagues))
    found, wanted = table.distinct(league), wanted_leagues(leagues, named)
    if found and not found.keys() & set(wanted):
        raise refusal(found, leagues, named)
    keep_rows_of(table, league, wanted)
    earliest = min(map(first_year, by_kind.values()))
    return {
        "league": league.map(lambda league: league and league.name),
        "first_team": table.read("team_1", nations.nation),
        "second_team": table.read("team_2", nations.nation),
        "winner": table.read("winner"),
        "game_date": table.read_dates("start_date", earliest),
        "end_date": table.read_dates("end_date", earliest),
        "host": table.read("host", nations.host, required=False),
    }


def _as_stated(league: League, stated: League | None) -> League:
    if stated not in (league, None):
        raise InputError(f"the format and gender are those of {league.name}")
    return league


def _read_clubs(table: Table, league: League) -> dict[str, Column]:
    form = table.read("format", cells.one_of(CLUB_FORMATS), required=False)
    gender = table.read("gender", cells.one_of(GENDERS), required=False)
    name = table.combine("format", partial(_league_name, league), form, gender)
    day = table.read_dates("start_date", first_year(league))
    first, second = read_teams(table, league, day, *TEAM_COLUMNS)
    bearers = bearers_in(league)
    hosts = table.peek("host", lambda text: {team.code for team, _ in bearers.get(team_key(text), ())})
    return {
        "league": name,
        "first_team": first,
        "second_team": second,
        "winner": table.combine("winner", partial(_winning_club, league), table.read("winner"), day),
        "game_date": day,
        "end_date": table.read_dates("end_date", first_year(league)),
        "host": table.combine(
            "host", partial(_host_club, league), hosts, table.peek("ground"), day, first, second
        ),
    }


def _league_name(league: League, form: str | None, gender: str | None) -> str:
    """A women's side can bear the name of a men's club."""
    if form not in (league.format, None) or gender not in (league.gender, None):
        raise InputError(f"{league.name} has the format {league.format} and the gender {league.gender}")
    return league.name


def _winning_club(league: League, text: str, day: date) -> str:
    return text if text.lower().rstrip(".") in NO_WINNER else league.team_code(text, league.season_of(day))


def _host_club(
    league: League, hosts: set[str] | None, ground: str | None, day: date, *clubs: str
) -> str | None:
    """The club that `host` names, or else the one whose city the ground is in. A country says nothing."""
    if league.calendar.is_at_one_site(day):
        return None
    places = set((ground or "").split(", "))
    at_home = [club for club in clubs if club in (hosts or ())]
    at_home = at_home or [club for club in clubs if places & set(league.teams[club].home_cities)]
    return at_home[0] if len(at_home) == 1 else None
