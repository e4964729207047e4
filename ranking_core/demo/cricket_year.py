"""One simulated year of a cricket league: tours between real nations, with every kind of result."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from ranking_core.demo.chance import generator, lasting_form
from ranking_core.leagues import League, default_leagues
from ranking_core.leagues.records import CricketResult, Match

HOME_ADVANTAGE = 0.35


class Nation(NamedTuple):
    name: str
    ground: str
    strength: float  # In log-odds of winning.


NATIONS = (
    Nation("Australia", "Melbourne", 1.0),
    Nation("India", "Eden Gardens", 1.0),
    Nation("England", "Lord's", 0.7),
    Nation("South Africa", "Cape Town", 0.6),
    Nation("New Zealand", "Wellington", 0.5),
    Nation("Pakistan", "Lahore", 0.2),
    Nation("Sri Lanka", "Galle", -0.1),
    Nation("West Indies", "Bridgetown", -0.3),
    Nation("Bangladesh", "Mirpur", -0.7),
    Nation("Ireland", "Belfast", -1.3),
    Nation("Zimbabwe", "Harare", -1.4),
    Nation("Scotland", "Edinburgh", -1.7),
    Nation("Netherlands", "Amstelveen", -1.8),
    Nation("United States of America", "Dallas", -2.2),
    Nation("Namibia", "Windhoek", -2.3),
    Nation("United Arab Emirates", "Sharjah", -2.4),
    Nation("Nepal", "Kirtipur", -2.5),
    Nation("Papua New Guinea", "Port Moresby", -3.0),
    Nation("Uganda", "Entebbe", -3.3),
    Nation("Kenya", "Nairobi (Gym)", -3.6),
)


class Circuit(NamedTuple):
    nations: int
    tours: int
    longest_series: int


_CIRCUIT_OF = {
    ("test", "men"): Circuit(nations=11, tours=20, longest_series=4),
    ("odi", "men"): Circuit(nations=17, tours=34, longest_series=4),
    ("t20i", "men"): Circuit(nations=20, tours=40, longest_series=4),
    ("test", "women"): Circuit(nations=4, tours=5, longest_series=2),
    ("odi", "women"): Circuit(nations=11, tours=18, longest_series=4),
    ("t20i", "women"): Circuit(nations=16, tours=28, longest_series=4),
}
LEAGUES = {league.name: league for league in default_leagues() if league.sport == "cricket"}
CIRCUITS = {name: _CIRCUIT_OF[league.format or "", league.gender] for name, league in LEAGUES.items()}
CRICINFO_CLASSES: dict[str, int] = {
    name: league.sources["cricinfo"]["class"] for name, league in LEAGUES.items()
}


class Fixture(NamedTuple):
    day: date
    first: Nation
    second: Nation
    host: Nation


def strengths(seed: int, league: str, day: date) -> dict[str, float]:
    """Each nation's strength, which moves steadily from one New Year's Day to the next."""
    start, end = (_new_year_strengths(seed, league, year) for year in (day.year, day.year + 1))
    return {name: _on_day(start[name], end[name], day) for name in start}


def play_year(seed: int, league: str, year: int) -> list[Match]:
    """The matches that begin in a year. An id is the year, Cricinfo's class and a serial number."""
    if year < LEAGUES[league].calendar.first_season:
        return []
    random = generator(seed, league, year)
    start, end = (_new_year_strengths(seed, league, each) for each in (year, year + 1))
    matches = []
    for number, fixture in enumerate(sorted(_fixtures(LEAGUES[league], year, random))):
        first, second = (
            _on_day(start[side.name], end[side.name], fixture.day) + HOME_ADVANTAGE * (side == fixture.host)
            for side in (fixture.first, fixture.second)
        )
        match_id = f"{year}{CRICINFO_CLASSES[league]:02}{number:03}"
        matches.append(_play(match_id, LEAGUES[league], fixture, first - second, random))
    return matches


def serial_number(match: Match) -> int:
    """The number after the `#` on Cricinfo: it rises through a league's history."""
    years = match.game_date.year - LEAGUES[match.league].calendar.first_season
    return years * 200 + int(match.game_id[-3:]) + 1


def margin_text(match: Match) -> str:
    count, unit = (match.margin_wickets, "wicket") if match.margin_wickets else (match.margin_runs, "run")
    innings = "inns & " * (match.result == "innings")
    return f"{innings}{count} {unit}{'s' * (count != 1)}" if count else ""


def winner_text(match: Match) -> str:
    return match.winner or {"draw": "drawn", "tie": "tied", "no_result": "no result"}[match.result]


def _on_day(start: float, end: float, day: date) -> float:
    return start + (end - start) * (day - date(day.year, 1, 1)).days / 366


def _new_year_strengths(seed: int, league: str, year: int) -> dict[str, float]:
    shared = lasting_form(seed, LEAGUES[league].gender, year, len(NATIONS), persistence=0.8)
    own = lasting_form(seed, f"{league} form", year, len(NATIONS), persistence=0.7)
    form = (0.3 * shared + 0.2 * own).tolist()
    playing = NATIONS[: CIRCUITS[league].nations]
    return {nation.name: nation.strength + change for nation, change in zip(playing, form, strict=False)}


def _fixtures(league: League, year: int, random: np.random.Generator) -> list[Fixture]:
    """Tours start through the year between idle nations, most often of a similar standard."""
    circuit = CIRCUITS[league.name]
    nations = NATIONS[: circuit.nations]
    gap = 8 if league.format == "test" else 3
    # Every year ends with a match on 29 December, so a Test always runs into January.
    fixtures = [Fixture(date(year, 12, 29), nations[1], nations[0], nations[0])]
    if league.format != "test" and league.gender == "men":
        fixtures.append(Fixture(date(year, 12, 27), nations[2], nations[3], nations[4]))
    busy_until = dict.fromkeys(nations, 0)
    for start in np.linspace(5, 355 - gap * circuit.longest_series, circuit.tours).astype(int).tolist():
        host, visitor = _pair([nation for nation in nations if busy_until[nation] <= start], random)
        length = int(random.integers(circuit.longest_series // 2, circuit.longest_series + 1))
        busy_until[host] = busy_until[visitor] = start + gap * length
        sides = (host, visitor) if random.random() < 0.8 else (visitor, host)
        days = (date(year, 1, 1) + timedelta(days=start + gap * match) for match in range(length))
        fixtures += [Fixture(day, *sides, host) for day in days]
    return fixtures


def _pair(idle: list[Nation], random: np.random.Generator) -> tuple[Nation, Nation]:
    host = idle.pop(int(random.integers(len(idle))))
    closeness = np.exp([-abs(nation.strength - host.strength) for nation in idle])
    return host, idle[random.choice(len(idle), p=closeness / closeness.sum())]


def _play(match_id: str, league: League, fixture: Fixture, edge: float, random: np.random.Generator) -> Match:
    lead = edge + random.logistic()
    result = _result(league, abs(lead), random)
    winner = (fixture.first if lead > 0 else fixture.second).name
    runs_per_lead = {"test": 85, "odi": 42, "t20i": 22}[league.format or ""]
    runs = 1 + int(runs_per_lead * min(abs(lead) - 2.5 * (result == "innings"), 6))
    extra_days = (4 if result == "draw" else int(random.integers(3, 5))) if league.format == "test" else 0
    return Match(
        game_id=match_id,
        league=league.name,
        game_date=fixture.day,
        end_date=fixture.day + timedelta(days=extra_days),
        first_team=fixture.first.name,
        second_team=fixture.second.name,
        result=result,
        winner=None if result in ("tie", "draw", "no_result") else winner,
        margin_runs=runs if result in ("runs", "innings") else None,
        margin_wickets=min(1 + int(4 * np.sqrt(abs(lead))), 10) if result == "wickets" else None,
        ground=fixture.host.ground,
        host=fixture.host.name,
    )


def _result(league: League, lead: float, random: np.random.Generator) -> CricketResult:
    is_test, luck = league.format == "test", random.random()
    if luck < 0.005:
        return "awarded"
    if luck < 0.04:
        return "draw" if is_test else "no_result"
    if lead < 0.03:
        return "tie"
    if is_test and lead < 0.45:
        return "draw"
    if is_test and lead > 2.5:
        return "innings"
    return "runs" if luck < 0.52 else "wickets"
