"""Cricket's nations: their names, their standing, and which of them is at home in a country."""

import re
import unicodedata
from datetime import date
from difflib import get_close_matches
from functools import lru_cache

from ranking_core.errors import InputError
from ranking_core.leagues.cricket.spellings import ALIASES, AMBIGUOUS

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

CUT_LENGTH = 12
"""Cricinfo's results page cuts a longer name to this many characters."""
_WOMEN = re.compile(r"[ -]\(?(women|wome?|wo|wmn?|w)\)?$", re.IGNORECASE)


def _key(name: str) -> str:
    words = unicodedata.normalize("NFKD", name).casefold().replace("&", "and").replace("saint ", "st ")
    words = re.sub(r" is(land)?\.?$", " islands", words)
    return "".join(letter for letter in words.removeprefix("the ") if letter.isalnum())


NATIONS = frozenset({*FULL_MEMBERS, *_ASSOCIATES, *UNRANKED})
_NAMES = {_key(spelling): name for name in NATIONS for spelling in (name, *ALIASES.get(name, ()))}
_HOSTS = {_key(country): team for team, countries in _HOME_GROUNDS.items() for country in countries}


@lru_cache(maxsize=1024)
def nation(spelling: str) -> str:
    """A side's full name. One that is not in `NATIONS` is new and keeps its spelling, unless it is a typo."""
    name = likeliest_nation(spelling)
    if name in NATIONS:
        return name
    if _key(name) in AMBIGUOUS:
        raise InputError(f"{spelling!r} could be {' or '.join(AMBIGUOUS[_key(name)])}; spell it in full")
    # Just above the likeness of Iceland and Ireland, the closest two real names.
    if nearest := get_close_matches(_key(name), _NAMES, n=1, cutoff=0.87):
        raise InputError(f"unknown team {spelling!r}; the nearest is {_NAMES[nearest[0]]}")
    return name


@lru_cache(maxsize=1024)
def likeliest_nation(spelling: str) -> str:
    """Like `nation`, but a name that may be a typo is kept."""
    whole = " ".join(unicodedata.normalize("NFKC", spelling).split())
    name = _WOMEN.sub("", whole)
    if not any(letter.isalpha() for letter in name) or not name.isprintable():
        raise InputError(f"{spelling!r} is not the name of a team")
    if known := _NAMES.get(_key(whole)) or _NAMES.get(_key(name)):
        return known
    longer = [full for full in NATIONS if _key(full).startswith(_key(name))]
    return longer[0] if len(whole) == CUT_LENGTH and len(longer) == 1 else name


def host(country: str) -> str:
    """The team that is at home in a country: West Indies in Barbados, England in Wales."""
    return _HOSTS.get(_key(country)) or nation(country)
