"""Cricket's nations: their names, their standing, and which of them is at home in a country."""

import re
import unicodedata
from datetime import date
from difflib import get_close_matches
from functools import lru_cache

from ranking_core.errors import InputError

# The day on which each gained Test status. For England and Australia, that of the first Test.
FULL_MEMBERS = {
    "Australia": date(1877, 3, 15),
    "England": date(1877, 3, 15),
    "South Africa": date(1889, 3, 12),
    "West Indies": date(1926, 5, 31),
    "New Zealand": date(1926, 5, 31),
    "India": date(1926, 5, 31),
    "Pakistan": date(1952, 7, 28),
    "Sri Lanka": date(1981, 7, 21),
    "Zimbabwe": date(1992, 7, 6),
    "Bangladesh": date(2000, 6, 26),
    "Afghanistan": date(2017, 6, 22),
    "Ireland": date(2017, 6, 22),
}

# Sides that played official internationals but stand for no member of the ICC.
UNRANKED = frozenset(
    {
        "Africa XI", "Asia XI", "Barbados", "East Africa", "ICC World XI", "International XI", "Jamaica",
        "Trinidad and Tobago", "World XI", "Young England",
    }
)  # fmt: skip

# The year of each league's first official match.
FIRST_SEASONS = {
    "test-men": 1877,
    "odi-men": 1971,
    "t20i-men": 2005,
    "test-women": 1934,
    "odi-women": 1973,
    "t20i-women": 2004,
}

_ASSOCIATES = (
    "Argentina", "Austria", "Bahamas", "Bahrain", "Belgium", "Belize", "Bermuda", "Bhutan", "Botswana",
    "Brazil", "Bulgaria", "Cambodia", "Cameroon", "Canada", "Cayman Islands", "Chile", "China",
    "Cook Islands", "Costa Rica", "Croatia", "Cyprus", "Czech Republic", "Denmark", "Estonia", "Eswatini",
    "Falkland Islands", "Fiji", "Finland", "France", "Gambia", "Germany", "Ghana", "Gibraltar", "Greece",
    "Guernsey", "Hong Kong", "Hungary", "Indonesia", "Iran", "Isle of Man", "Israel", "Italy", "Ivory Coast",
    "Japan", "Jersey", "Kenya", "Kuwait", "Lesotho", "Luxembourg", "Malawi", "Malaysia", "Maldives", "Mali",
    "Malta", "Mexico", "Mongolia", "Morocco", "Mozambique", "Myanmar", "Namibia", "Nepal", "Netherlands",
    "Nigeria", "Norway", "Oman", "Panama", "Papua New Guinea", "Peru", "Philippines", "Portugal", "Qatar",
    "Romania", "Rwanda", "Samoa", "Saudi Arabia", "Scotland", "Serbia", "Seychelles", "Sierra Leone",
    "Singapore", "Slovenia", "South Korea", "Spain", "St Helena", "Suriname", "Sweden", "Switzerland",
    "Tajikistan", "Tanzania", "Thailand", "Timor-Leste", "Turkey", "Turks and Caicos Islands", "Uganda",
    "United Arab Emirates", "United States of America", "Uzbekistan", "Vanuatu", "Zambia",
)  # fmt: skip

# Case, accents, spaces and stops need no alias: `U.A.E.` is found under `UAE`.
_ALIASES = {
    "Afghanistan": ("AFG",),
    "Argentina": ("ARG",),
    "Australia": ("AUS",),
    "Bangladesh": ("BAN", "BDESH"),
    "Bermuda": ("BER", "BMUDA"),
    "Botswana": ("BOT",),
    "Brazil": ("BRA",),
    "Canada": ("CAN",),
    "Cayman Islands": ("Cayman",),
    "China": ("CHN",),
    "Czech Republic": ("Czech Rep", "Czechia"),
    "Denmark": ("DEN",),
    "England": ("ENG",),
    "Eswatini": ("Swaziland",),
    "Germany": ("GER",),
    "Hong Kong": ("HK", "HKG", "Hong Kong, China"),
    "India": ("IND",),
    "International XI": ("Int XI",),
    "Ireland": ("IRE", "IRL", "Republic of Ireland"),
    "Isle of Man": ("IOM",),
    "Italy": ("ITA",),
    "Ivory Coast": ("Côte d'Ivoire",),
    "Japan": ("JPN",),
    "Kenya": ("KEN",),
    "Malaysia": ("MAS",),
    "Namibia": ("NAM",),
    "Nepal": ("NEP",),
    "Netherlands": ("NED", "NL", "NETH", "Holland"),
    "New Zealand": ("NZ", "NZL"),
    "Nigeria": ("NGA",),
    "Oman": ("OMA",),
    "Pakistan": ("PAK",),
    "Papua New Guinea": ("PNG",),
    "Rwanda": ("RWA", "RWN"),
    "Scotland": ("SCO", "SCOT"),
    "South Africa": ("SA", "RSA"),
    "South Korea": ("Korea", "Republic of Korea"),
    "Sri Lanka": ("SL",),
    "St Helena": ("Saint Helena",),
    "Tanzania": ("TAN", "TZN"),
    "Thailand": ("THA", "THAI"),
    "Timor-Leste": ("East Timor",),
    "Trinidad and Tobago": ("T & T",),
    "Turkey": ("Türkiye",),
    "Turks and Caicos Islands": ("Turks and Caicos",),
    "Uganda": ("UGA",),
    "United Arab Emirates": ("UAE",),
    "United States of America": ("USA", "US", "United States"),
    "West Indies": ("WI", "Windies"),
    "Young England": ("Y. Eng",),
    "Zimbabwe": ("ZIM",),
}

# Countries whose grounds are home to a team of another name.
_HOME_GROUNDS = {
    "England": ("Wales", "England and Wales", "United Kingdom", "UK", "Great Britain"),
    "Ireland": ("Northern Ireland",),
    "West Indies": (
        "Anguilla", "Antigua", "Antigua and Barbuda", "Barbados", "British Virgin Islands", "Dominica",
        "Grenada", "Guyana", "Jamaica", "Montserrat", "Nevis", "Sint Maarten", "St Kitts",
        "St Kitts and Nevis", "St Lucia", "St Vincent", "St Vincent and the Grenadines", "Tobago", "Trinidad",
        "Trinidad and Tobago", "US Virgin Islands",
    ),
}  # fmt: skip

_WOMEN = re.compile(r"[ -]\(?(women|wmn|w)\)?$", re.IGNORECASE)


def _key(name: str) -> str:
    words = unicodedata.normalize("NFKD", name).casefold().replace("&", "and").replace("saint ", "st ")
    words = re.sub(r" is(land)?\.?$", " islands", words)
    return "".join(letter for letter in words.removeprefix("the ") if letter.isalnum())


NATIONS = frozenset({*FULL_MEMBERS, *_ASSOCIATES, *UNRANKED})
_NAMES = {_key(spelling): name for name in NATIONS for spelling in (name, *_ALIASES.get(name, ()))}
_HOSTS = {_key(country): team for team, countries in _HOME_GROUNDS.items() for country in countries}


@lru_cache(maxsize=1024)
def nation(spelling: str) -> str:
    """A side's full name. One that is not in `NATIONS` is new and keeps its spelling, unless it is a typo."""
    name = _WOMEN.sub("", " ".join(unicodedata.normalize("NFKC", spelling).split()))
    if not any(letter.isalpha() for letter in name):
        raise InputError(f"{spelling!r} is not the name of a team")
    if _key(name) in _NAMES:
        return _NAMES[_key(name)]
    # Just above the likeness of Iceland and Ireland, the closest two real names.
    if nearest := get_close_matches(_key(name), _NAMES, n=1, cutoff=0.87):
        raise InputError(f"unknown team {spelling!r}; the nearest is {_NAMES[nearest[0]]}")
    return name


def host(country: str) -> str:
    """The team that is at home in a country: West Indies in Barbados, England in Wales."""
    return _HOSTS.get(_key(country)) or nation(country)
