from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking_core.errors import InputError
from ranking_core.leagues.cricket import nations
from ranking_core.leagues.players import name_key
from tests.known_leagues import LEAGUES, NBA


@given(st.sampled_from(list(LEAGUES.values())), st.dates(date(1877, 1, 1), date(2200, 1, 1)))
def test_every_day_is_in_one_season(league, day):
    season = league.season_of(day)
    assert league.first_day(season) <= day <= league.last_day(season)


def test_a_season_is_named_by_its_end_and_2019_20_ran_late():
    days = [date(2023, 10, 24), date(2024, 6, 17), date(2020, 10, 11), date(2020, 12, 22)]
    assert list(map(NBA.season_of, days)) == [2024, 2024, 2020, 2021]


@pytest.mark.parametrize("spelling", ["CHH", "cha", "CHO", "Charlotte  Bobcats", "hornets"])
def test_aliases_lead_to_one_franchise(spelling):
    assert NBA.team_code(spelling) == "CHA"


def test_an_unknown_team_suggests_the_nearest():
    with pytest.raises(InputError, match="nearest is GSW"):
        NBA.team_code("Golden St Warriors")


@pytest.mark.parametrize(
    ("one", "other"),
    [("Nikola Jokić", "nikola jokic"), ("Gary Trent Jr.", "Gary Trent"), ("P.J. Tucker", "PJ Tucker")],
)
def test_spellings_of_one_name(one, other):
    assert name_key(one) == name_key(other) != name_key("Nikola Jović")


@pytest.mark.parametrize("spelling", ["Turks & Caicos Is", "Cook Is.", "Cayman Island", "Falkland Is Women"])
def test_islands_are_one_nation_however_they_are_shortened(spelling):
    assert nations.nation(spelling) in nations.NATIONS
