"""Eight teams of ten players, whose true strengths are known. Everyone plays every second day."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ranking_core.leagues import shipped
from ranking_core.leagues.declaration import read_declaration
from ranking_core.leagues.evidence import DAY, Evidence
from ranking_core.leagues.records import BOX_STATS
from ranking_core.methods.basketball.power import METHOD
from ranking_core.methods.core.method import Fixtures

TEAMS = ("ATL", "BOS", "CHI", "DEN", "GSW", "LAL", "MIA", "NYK")
ATL, BOS, CHI, DEN, GSW, LAL, MIA, NYK = range(8)
STRENGTH = np.linspace(7, -7, 8)
MINUTES = np.array([36, 34, 32, 30, 28, 22, 20, 16, 12, 10.0])
POINTS_PER_36 = np.array([30, 20, 17, 15, 14, 13, 12, 12, 12, 12.0])
PER_36 = {"field_goals_attempted": 12, "free_throws_attempted": 3, "defensive_rebounds": 5, "assists": 3}
TEAM_BOX = {"minutes": 240.0, "threes_made": 12.0, "threes_attempted": 34.0}


def declared(folder, text, teams=TEAMS):
    """A user's own league, whose seasons open in August."""
    path = folder / "mine.toml"
    path.write_text(f'sport = "basketball"\nteams = {list(teams)}\ncalendar.first_month = 8\n{text}')
    return read_declaration(path)


def in_league(season, league):
    return replace(with_games(season, league=league.name), league=league)


def scores_only(season):
    known = ("home_result", "home_margin", "home_points", "away_points")
    unknown = [name for name in season.games.select_dtypes(float) if name not in known]
    return replace(with_games(season, **dict.fromkeys(unknown, np.nan)), player_games=season.player_games[:0])


def star(team):
    return 10 * team


def day(number, season=2023):
    """Games are on the even days, from day 0."""
    return np.datetime64(f"{season - 1}-10-20") + number * DAY


def small_season(rounds=30, seed=0, home_points=3.0, season=2023):
    """Each line is the true gap, and each result misses it by about 12 points."""
    random = np.random.default_rng(seed)
    home, away = np.array([random.permutation(8) for _ in range(rounds)], np.int64).reshape(-1, 2).T
    dates = day(2 * (np.arange(len(home)) // 4), season).astype("datetime64[s]")
    gap = STRENGTH[home] - STRENGTH[away] + home_points
    margin = 2 * np.floor(random.normal(gap, 12) / 2) + 1
    box = dict.fromkeys(BOX_STATS, 10.0) | TEAM_BOX
    games = pd.DataFrame(
        {
            "game_id": np.arange(len(home)).astype(str),
            **{"league": "nba", "game_date": dates, "stage": "regular", "is_neutral": False},
            **{"home": home, "away": away, "counts_from": dates + DAY},
            **{f"{side}_{stat}": value for side in ("home", "away") for stat, value in box.items()},
            **{"home_result": 1.0 * (margin > 0), "home_margin": margin, "home_spread": -gap},
            **{"home_points": 110 + margin / 2, "away_points": 110 - margin / 2, "total": 220.0},
            **{"home_moneyline": np.nan, "away_moneyline": np.nan},
        }
    )
    team, place = np.column_stack([home, away]).repeat(10), np.tile(np.arange(10), 2 * len(home))
    players = pd.DataFrame(
        {"game": np.arange(len(home)).repeat(20), "team": team, "player": star(team) + place}
        | dict.fromkeys((*BOX_STATS, "plus_minus"), np.nan)
        | {stat: rate * MINUTES[place] / 36 for stat, rate in PER_36.items()}
        | {"minutes": MINUTES[place], "points": POINTS_PER_36[place] * MINUTES[place] / 36}
    )
    empty = pd.DataFrame({"date": dates[:0], "team": home[:0]})
    futures = empty.assign(title_odds=0.0, win_total=0.0)
    absences = empty.assign(player=0, status="", reason="", return_date=dates[:0], is_out_for_season=False)
    return Evidence(shipped()["nba"], season, TEAMS, games, futures, absences, players)


def with_games(season, **columns):
    return replace(season, games=season.games.assign(**columns))


def unpriced(season):
    return with_games(season, home_spread=np.nan, total=np.nan)


def with_report(season, number, statuses, until=None, reason="", is_out_for_season=False):
    """`statuses` is by player. Each is listed for the team that they began with."""
    rows = pd.DataFrame({"player": list(statuses), "status": list(statuses.values())}).assign(
        date=day(number, season.season).astype("datetime64[s]"),
        team=lambda rows: rows["player"] // 10,
        reason=reason,
        return_date=np.datetime64("NaT" if until is None else day(until, season.season), "s"),
        is_out_for_season=is_out_for_season,
    )
    return replace(season, absences=pd.concat([season.absences, rows], ignore_index=True))


def with_roster(season, number, team, players):
    date = day(number, season.season).astype("datetime64[s]")
    rows = pd.DataFrame({"date": date, "team": team, "player": list(players)})
    return replace(season, rosters=pd.concat([season.rosters, rows], ignore_index=True))


def squad(team):
    return list(range(star(team), star(team) + 10))


def benched(season, player, since, until=999):
    lines = season.player_games
    days = season.games["game_date"].to_numpy()[lines["game"]]
    is_away = (days >= day(since, season.season)) & (days < day(until, season.season))
    return replace(season, player_games=lines[~(is_away & (lines["player"] == player))])


def with_prices(season, number, title_odds=np.nan, win_total=np.nan):
    date = day(number, season.season).astype("datetime64[s]")
    rows = pd.DataFrame({"date": date, "team": range(8), "title_odds": title_odds, "win_total": win_total})
    return replace(season, futures=pd.concat([season.futures, rows], ignore_index=True))


def rated(season, number, state=None, **parameters):
    return METHOD.rate(
        season, np.array([day(number, season.season)]), METHOD.defaults | parameters, state or {}
    )


def forecast(ratings, number, home=ATL, away=BOS, is_neutral=False, is_postseason=False):
    """Of one game on a day, as of the only day rated."""
    values = (0, day(number), home, away, is_neutral, is_postseason)
    return ratings.forecast(Fixtures(*(np.array([value]) for value in values)))


def players_of(ratings):
    return ratings.players.set_index("player")


def tonight(ratings):
    return ratings.details["tonight_rating"][0]


def cost_tonight(season, number, team=ATL):
    """What its absences cost a team against Miami, which never has any."""
    return -forecast(rated(season, number), number, team, MIA).parts["absences"].item()


def cost_over_weeks(ratings, team=ATL):
    cost = (ratings.details["full_strength_rating"] - ratings.rating)[0]
    return cost[team] - cost[MIA]
