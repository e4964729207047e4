"""Small invented histories of cricket."""

import re
from datetime import date, timedelta
from itertools import permutations

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from ranking_core.leagues import League, shipped
from ranking_core.leagues.evidence import Evidence, as_days
from ranking_core.leagues.teams import Team
from ranking_core.methods import method_of
from ranking_core.methods.core.method import Fixtures

TEAMS = ("Australia", "Bangladesh", "England", "India", "Norway", "Scotland", "Sweden")
FULL_MEMBERS = TEAMS[:4]
LAST_DAY = "2022-12-31"
CLUBS = League(
    name="clubs",
    title="Clubs",
    sport="cricket",
    format="t20i",
    pipeline="clubs",
    game_id_suffix="-clubs",
    declared_teams=(*"ABCDEFG", Team(name="Gone", last_season=2021), Team(name="New", first_season=2022)),
)


def match(day, home, away, outcome="5 wickets", league=None, is_neutral=True):
    """`outcome` is `draw`, `tie`, `no_result` or the home side's margin: `-20 runs` is a defeat."""
    won_by = re.fullmatch(r"(-?)(\d+) (runs|wickets|innings)", outcome)
    sign, margin, result = won_by.groups() if won_by else (None, None, outcome)
    return {
        "league": league,
        "game_date": pd.Timestamp(day),
        "home": home,
        "away": away,
        "is_neutral": is_neutral,
        "counts_from": pd.Timestamp(day) + timedelta(days=1),
        "home_result": float(not sign) if won_by else np.nan if outcome == "no_result" else 0.5,
        "result": result,
        "margin_runs": float(margin) if result in ("runs", "innings") else np.nan,
        "margin_wickets": float(margin) if result == "wickets" else np.nan,
    }


def daily(first_day, count, *arguments, **options):
    days = pd.date_range(first_day, periods=count)
    return [match(day, *arguments, **options) for day in days]


def world(matches, league="odi-men", season=2022, teams=TEAMS):
    """The season's evidence. A match that names no league is in `league`."""
    league = league if isinstance(league, League) else shipped()[league]
    formats = {name: other.format for name, other in (shipped() | {league.name: league}).items()}
    games = pd.DataFrame([*matches, match("2000-01-01", *teams[:2])])[:-1]
    games = games[games["game_date"].dt.year <= season].sort_values("counts_from", kind="stable")
    games = games.assign(
        game_id=games.index.astype(str),
        league=games["league"].fillna(league.name).astype(str),
        format=lambda games: games["league"].map(formats),
        stage="regular",
        **{side: pd.Index(teams).get_indexer(games[side]) for side in ("home", "away")},
    )
    return Evidence(league, season, teams, games.reset_index(drop=True))


def tossed_seasons():
    """Four seasons in which a coin decides every match."""
    random, matches = np.random.default_rng(0), []
    for year in range(2019, 2023):
        pairs = random.permutation(list(permutations(CLUBS.teams_in(year), 2))).tolist()
        for day, sides in zip(pd.date_range(f"{year}-04-01", periods=len(pairs)), pairs, strict=True):
            outcome = random.choice(["25 runs", "-25 runs", "6 wickets", "-6 wickets"])
            matches.append(match(day, *sides, outcome, is_neutral=False))
    return [world(matches, CLUBS, year, tuple(CLUBS.teams)) for year in range(2019, 2023)]


def rated(name, evidence, days=(LAST_DAY,), state=None, **parameters):
    method = method_of(evidence.league, name)
    return method.rate(evidence, as_days(list(days)), {**method.defaults, **parameters}, state or {})


def table(name, evidence, day=LAST_DAY, **parameters):
    """Every team's rating, ranked or not."""
    return pd.Series(rated(name, evidence, [day], **parameters).rating[0], index=evidence.teams)


def forecast(name, evidence, home, away, is_neutral=True):
    """The chances of a home win and of a draw, on the last day."""
    sides = (np.array([evidence.teams.index(team)]) for team in (home, away))
    fixtures = Fixtures(np.array([0]), as_days([LAST_DAY]), *sides, np.array([is_neutral]), np.array([False]))
    return tuple(chance[0] for chance in rated(name, evidence).forecast(fixtures)[:2])


def histories(teams=TEAMS, leagues=(None,), min_size=0):
    """Any matches of 2020 to 2022."""
    outcomes = st.one_of(
        st.sampled_from(["draw", "tie", "no_result"]),
        st.integers(-300, 300).map("{} runs".format),
        st.integers(-10, 10).map("{} wickets".format),
    )
    return st.lists(
        st.builds(
            lambda day, sides, *rest: match(day, *sides[:2], *rest),
            st.dates(date(2020, 1, 1), date(2022, 12, 30)),
            st.permutations(teams),
            outcomes,
            st.sampled_from(leagues),
            st.booleans(),
        ),
        min_size=min_size,
        max_size=25,
    )
