"""One simulated season, from opening night to the Finals, with the market's view of it."""

from collections import Counter
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ranking_core.demo.basketball import LEAGUE
from ranking_core.demo.basketball.box_scores import BoxScores, make_box_scores
from ranking_core.demo.basketball.rosters import DAYS, Player, make_rosters
from ranking_core.demo.basketball.schedule import CODES, CONFERENCES, opening_night, regular_season
from ranking_core.demo.chance import Floats, generator
from ranking_core.leagues.records import Stage

HOME_ADVANTAGE = 2.5
BACK_TO_BACK_COST = 1.8
NO_CHANCE = 999_999
_BRACKET = (0, 7, 3, 4, 1, 6, 2, 5)


class SimulatedGame(NamedTuple):
    number: int
    day: date
    listed_on: date  # A playoff game is on no schedule until it is sure to be played.
    stage: Stage
    home_team: str
    away_team: str
    home_score: int
    away_score: int
    overtimes: int
    home_spread: float
    total: float

    @property
    def moneylines(self) -> tuple[int, int]:
        """Home and away, with the bookmaker's cut."""
        home = 1 / (1 + np.exp(self.home_spread / 7.2))
        return american_odds(home * 1.04), american_odds((1 - home) * 1.04)


def american_odds(probability: float) -> int:
    chance = min(max(probability, 0.001), 0.99)
    odds = -chance / (1 - chance) if chance > 0.5 else (1 - chance) / chance
    return 5 * round(20 * odds)


class BasketballSeason:
    """Inside, a day is counted from opening night and a team is its place in `CODES`."""

    def __init__(self, seed: int, season: int) -> None:
        self.season = season
        self.opening_night = opening_night(season)
        self.rosters = make_rosters(seed, season)
        self.games: list[SimulatedGame] = []
        self._seed = seed
        self._random = generator(seed, "games", season)
        self._scoring = self._random.normal(0, 3.5, 30)  # Added to both sides' points in a team's games.
        self._market_error = self._random.normal(0, 1.0, 30)
        self._last_played = [-9] * 30
        self._wins = Counter[int]()
        for day, home, away in regular_season(season, self._random).tolist():
            self._wins[self._play(day, home, away, "regular", LEAGUE.first_day(season))[0]] += 1
        self._play_postseason()

    def day_number(self, day: date) -> int:
        return min(max((day - self.opening_night).days, 0), DAYS - 1)

    def strengths(self, day: date, *, with_injuries: bool = True) -> dict[str, float]:
        strength = self.rosters.strength if with_injuries else self.rosters.full_strength
        return dict(zip(CODES, strength[self.day_number(day)].tolist(), strict=True))

    def injured(self, day: date, team: str) -> list[Player]:
        if not self.opening_night <= day <= self.games[-1].day:
            return []
        row = CODES.index(team)
        places = np.flatnonzero(self.rosters.is_out[self.day_number(day), row])
        return [self.rosters.players[row][place] for place in places]

    def title_odds(self, day: date) -> dict[str, int]:
        """The prices on a morning. They freeze on the last morning of the Finals."""
        day = min(day, self.games[-1].day)
        alive = {team for game in self.games if game.day >= day for team in (game.home_team, game.away_team)}
        weights = np.exp(0.33 * self._market_view(day)) * np.isin(CODES, list(alive))
        chances = (1.15 * weights / weights.sum()).tolist()
        return {
            team: american_odds(chance) if chance else NO_CHANCE
            for team, chance in zip(CODES, chances, strict=True)
        }

    def win_totals(self) -> dict[str, float]:
        wins = 82 / (1 + np.exp(-self._market_view(self.opening_night) / 8))
        return dict(zip(CODES, (np.floor(wins) + 0.5).tolist(), strict=True))

    @cached_property
    def box_scores(self) -> BoxScores:
        days = np.array([[self.day_number(game.day)] for game in self.games])
        teams = np.array([(CODES.index(game.home_team), CODES.index(game.away_team)) for game in self.games])
        return make_box_scores(
            np.array([(game.home_score, game.away_score) for game in self.games]),
            np.array([[game.overtimes] * 2 for game in self.games]),
            self.rosters.minutes[days, teams],
            generator(self._seed, "box scores", self.season),
        )

    def _market_view(self, day: date) -> Floats:
        view: Floats = self.rosters.full_strength[self.day_number(day)] + self._market_error
        return view

    def _date(self, day: int) -> date:
        return self.opening_night + timedelta(days=day)

    def _play(self, day: int, home: int, away: int, stage: Stage, listed_on: date) -> tuple[int, int]:
        """Adds a game, and returns its winner and loser."""
        edge = HOME_ADVANTAGE + self._strength_tonight(day, home) - self._strength_tonight(day, away)
        points = 113 + float(self._scoring[home] + self._scoring[away]) / 2
        margin, pace, spread_error, total_error = self._random.normal(0, (12, 8, 1, 2)).tolist()
        scores = [round(points + pace + side * (edge + margin) / 2) for side in (1, -1)]
        overtimes = 0
        while scores[0] == scores[1]:
            scores = [score + int(self._random.poisson(11)) for score in scores]
            overtimes += 1
        self.games.append(
            SimulatedGame(
                number=len(self.games),
                day=self._date(day),
                listed_on=listed_on,
                stage=stage,
                home_team=CODES[home],
                away_team=CODES[away],
                home_score=scores[0],
                away_score=scores[1],
                overtimes=overtimes,
                home_spread=min(max(round(-2 * (edge + spread_error)) / 2, -25), 25),
                total=round(2 * points + total_error) + 0.5,
            )
        )
        self._last_played[home] = self._last_played[away] = day
        return (home, away) if scores[0] > scores[1] else (away, home)

    def _strength_tonight(self, day: int, team: int) -> float:
        is_tired = self._last_played[team] == day - 1
        return float(self.rosters.strength[day, team]) - BACK_TO_BACK_COST * is_tired

    def _play_postseason(self) -> None:
        last_day = max(self._last_played)
        standings = [sorted(teams, key=lambda team: -self._wins[team]) for teams in CONFERENCES]
        seeds = [self._play_in(table, last_day) for table in standings]
        alive = [conference[place] for conference in seeds for place in _BRACKET]
        while len(alive) > 1:
            last_day = max(self._last_played)
            pairs = list(pairwise(alive))[::2]
            alive = [self._play_series(pair, last_day, 2 + turn % 2) for turn, pair in enumerate(pairs)]

    def _play_in(self, table: list[int], last_day: int) -> list[int]:
        """A conference's eight seeds."""
        listed_on = self._date(last_day + 1)
        seventh, loser = self._play(last_day + 2, table[6], table[7], "play_in", listed_on)
        survivor, _ = self._play(last_day + 3, table[8], table[9], "play_in", listed_on)
        eighth, _ = self._play(last_day + 5, loser, survivor, "play_in", self._date(last_day + 4))
        return [*table[:6], seventh, eighth]

    def _play_series(self, pair: tuple[int, int], last_day: int, rest_days: int) -> int:
        better, worse = sorted(pair, key=lambda team: -self._wins[team])
        wins = Counter[int]()
        while max(wins.values(), default=0) < 4:
            played = wins.total()
            day = last_day + rest_days + 2 * played
            home, away = (worse, better) if played in (2, 3, 5) else (better, worse)
            listed_on = self._date(last_day + 1 if played < 4 else day - 1)
            wins[self._play(day, home, away, "playoff", listed_on)[0]] += 1
        return wins.most_common(1)[0][0]
