"""Invented players, their injuries, and the strength that they give their teams on each day."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ranking_core.demo.chance import Booleans, Floats, generator, lasting_form

DAYS = 260  # From opening night to well after the Finals.
# A roster has thirteen places, in order of importance.
_MINUTES = np.array([35.0, 33, 31, 29, 27, 23, 20, 17, 12, 7, 3, 2, 1])
_USUAL_IMPACT = np.array([3.5, 1.8, 0.8, 0.2, -0.3, -0.8, -1.2, -1.6, -2.0, -2.5, -2.8, -3.0, -3.0])
ROSTER_SIZE = len(_MINUTES)

_FIRST_NAMES = """
Abel Amadou Anders Ansel Basil Bruno Caleb Cassius Cedric Dario Desmond Dorian Eamon Elias Emeka Ezra
Felix Gideon Hugo Idris Ignacio Isaac Jonas Jovan Kellan Kofi Lazar Leon Lucian Malik Mateo Milo
Nico Noé Omar Orrin Otis Pascal Quentin Rafael Remy Silas Soren Tariq Theo Tobias Tomáš Ulric Wade Zeke
""".split()  # noqa: SIM905
_SURNAME_STARTS = """
Alder Amber Ash Bar Bell Birch Bram Brindle Cald Carrow Cinder Clay Corn Dal Dun Elder Ever Fair Fen Flint
Gar Glen Hal Hart Hazel Holl Iver Kes Kings Lark Lind Mar Mill Nor Oak Pem Quill Raven Red Rook
Sal Stan Tarn Thorn Under Vane Wex Whit Winter Yar
""".split()  # noqa: SIM905
_SURNAME_ENDS = """
bank beck borne bridge brook by combe cott crest croft dale den fell field ford gate grove ham haven hurst
lake land ley low mere mont more ridge shaw stead stone thorpe ton vale wick win wood worth wright yard
""".split()  # noqa: SIM905


class Player(NamedTuple):
    number: int
    name: str


@dataclass(frozen=True)
class Rosters:
    players: list[list[Player]]  # By team and place.
    is_out: Booleans  # By day, team and place.
    minutes: Floats  # By day, team and place.
    strength: Floats  # By day and team: points a game above average, with those who are fit.
    full_strength: Floats  # The same with nobody hurt.


def make_rosters(seed: int, season: int) -> Rosters:
    random = generator(seed, "rosters", season)
    numbers = [[_player_number(season, team, place) for place in range(ROSTER_SIZE)] for team in range(30)]
    talent = np.array([[generator(seed, "talent", number).normal() for number in team] for team in numbers])
    impact = _USUAL_IMPACT + talent * (0.8 + _MINUTES / 35)
    drift = random.normal(0, 0.13, (DAYS, 30)).cumsum(axis=0)
    teamwork = 3.4 * lasting_form(seed, "teamwork", season, 30, persistence=0.7) + drift
    is_out = _injuries(random)
    minutes = _share_minutes(is_out)
    strength = teamwork + (impact * minutes).sum(axis=2) / 48
    full_strength = teamwork + impact @ _MINUTES / 48
    return Rosters(
        [[Player(number, _name(number)) for number in team] for team in numbers],
        is_out,
        minutes,
        strength - strength.mean(axis=1, keepdims=True),
        full_strength - full_strength.mean(axis=1, keepdims=True),
    )


def _player_number(season: int, team: int, place: int) -> int:
    """Each place changes hands every three to seven years."""
    seat = team * ROSTER_SIZE + place
    generation = (season + seat // 5) // (3 + seat % 5)
    return generation * 30 * ROSTER_SIZE + seat


def _name(number: int) -> str:
    """A prime multiplier shuffles the 100,000 names, so none comes round again for centuries."""
    rest, first = divmod(number * 37_813, len(_FIRST_NAMES))
    rest, start = divmod(rest, len(_SURNAME_STARTS))
    return f"{_FIRST_NAMES[first]} {_SURNAME_STARTS[start]}{_SURNAME_ENDS[rest % len(_SURNAME_ENDS)]}"


def _injuries(random: np.random.Generator) -> Booleans:
    """Most last a few days and some last months. At most four of a team are out at once."""
    is_out = np.zeros((DAYS, 30, ROSTER_SIZE), dtype=bool)
    for day, team, place in np.argwhere(random.random(is_out.shape) < 0.011).tolist():
        if is_out[day, team].sum() < 4:
            is_out[day : day + 1 + int(random.lognormal(1.8, 1.1)), team, place] = True
    return is_out


def _share_minutes(is_out: Booleans) -> Floats:
    """An absent player's minutes go mostly to the bench."""
    usual = _MINUTES * ~is_out
    room = (40 - _MINUTES) * ~is_out
    spare = 240 - usual.sum(axis=2, keepdims=True)
    minutes: Floats = usual + spare * room / room.sum(axis=2, keepdims=True)
    return minutes
