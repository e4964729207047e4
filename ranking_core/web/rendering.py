"""The templates, and how they write numbers, dates and names. Everything is escaped."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ranking_core.leagues import League
from ranking_core.prices import price_age
from ranking_core.web.views import VIEWS

UNKNOWN = "–"


def percent(probability: float | None, is_open: bool = False) -> str:
    """Only what is settled reads 0% or 100%."""
    if probability is None:
        return UNKNOWN
    text = f"{probability:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if is_open or 0 < probability < 1 else text


def has_games_left(team: Mapping[str, Any]) -> bool:
    return bool(team["expected_wins"] != team["wins"])


def number(value: float | None, form: str = ".1f") -> str:
    return UNKNOWN if value is None else format(value, form).replace("-", "−")


def signed(value: float | None, decimals: int = 1) -> str:
    text = number(value, f"+z.{decimals}f")
    return text if value is None or round(value, decimals) else text.removeprefix("+")


def day(value: date | None, form: str = "{0.day} {0:%b %Y}") -> str:
    return form.format(value) if value else UNKNOWN


def start_time(moment: datetime, league: League) -> str:
    return f"{moment.astimezone(league.zone):%H:%M}"


def ago(moment: datetime | None) -> str:
    if moment is None:
        return "never"
    minutes = max(int((datetime.now(UTC) - moment).total_seconds() // 60), 0)
    if minutes < 120:
        return f"{minutes} min ago"
    return f"{minutes // 60} hours ago" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days ago"


def season_name(season: int, league: League) -> str:
    return league.season_name(season).replace("-", "–")


def adjective(league: League) -> str:
    """As in "Men's Test rankings". Only the nations' leagues are named by a plural, that of their matches."""
    return league.title.removesuffix("s") if league.has_nations else league.title


def pipeline_title(pipeline: str, leagues: Sequence[League]) -> str:
    """Whose a feed is: one league's, or that of several which are scraped together."""
    titles = {league.name: league.title for league in leagues}
    return titles.get(pipeline, words(pipeline).capitalize())


def words(name: str) -> str:
    return name.replace("_", " ")


_environment = Environment(
    loader=PackageLoader("ranking_core.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_FILTERS = (
    percent, has_games_left, number, signed, day, start_time, ago, season_name, adjective, pipeline_title,
    words, price_age,
)  # fmt: skip
_environment.filters |= {each.__name__: each for each in _FILTERS}
_environment.globals |= {"VIEWS": VIEWS, "RELEASE": version("power-rankings")}


def render(template: str, **context: Any) -> str:
    return _environment.get_template(f"{template}.html").render(context)
