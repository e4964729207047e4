"""Figures for Plotly to draw in the browser, and the geometry of the marks inside table cells.

A colour is the name of a variable in page.css, which charts.js looks up in the current theme.
"""

import math
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import Any, NamedTuple

Rows = Sequence[Mapping[str, Any]]
Figure = dict[str, Any]

BREAK = timedelta(days=21)
MARGIN = timedelta(days=2)


class Scale(NamedTuple):
    """The span of a table's ratings with their uncertainty. Each method has its own units."""

    low: float
    high: float

    @classmethod
    def of(cls, rows: Rows) -> Scale:
        ends = [row["rating"] + side * (row["rating_sd"] or 0) for row in rows for side in (-1, 1)]
        return cls(min(ends), max(ends))

    @property
    def span(self) -> float:
        return self.high - self.low or 1

    @property
    def decimals(self) -> int:
        return min(max(2 - math.floor(math.log10(self.span * 0.7)), 0), 5)

    def text(self, rating: float) -> str:
        sign = "+" if self.low < 0 and round(rating, self.decimals) else ""
        return f"{rating:{sign}z.{self.decimals}f}".replace("-", "−")

    def percent(self, rating: float) -> float:
        return round(100 * (rating - self.low) / self.span, 1)


class Sparkline(NamedTuple):
    points: str
    last: float


def sparklines(trends: Mapping[str, Sequence[float]], scale: Scale) -> dict[str, Sparkline]:
    """In a box 72 by 20. All teams share a scale, so a steady team's line is flat."""
    tallest = max(scale.span / 10, *(max(ratings) - min(ratings) for ratings in trends.values()))

    def draw(ratings: Sequence[float]) -> Sparkline:
        middle = (max(ratings) + min(ratings)) / 2
        heights = [round(10 - 20 * (rating - middle) / tallest, 1) for rating in reversed(ratings)]
        return Sparkline(" ".join(f"{72 - 6 * back},{y}" for back, y in enumerate(heights)), heights[0])

    return {team: draw(ratings) for team, ratings in trends.items()}


def rating_history(rows: Rows, scale: Scale, skips_breaks: bool) -> Figure:
    """With `skips_breaks`, a long time with no new rating, such as an off-season, takes no room."""
    days = [row["as_of"] for row in rows]
    x = [day.isoformat() for day in days]

    def line(column: str, deviations: int = 0, **style: Any) -> Figure:
        y = [round(row[column] + deviations * (row["rating_sd"] or 0), scale.decimals + 1) for row in rows]
        return {"x": x, "y": y, "mode": "lines" if len(rows) > 1 else "markers"} | style

    edge = {"mode": "lines", "line": {"width": 0}, "hoverinfo": "skip", "showlegend": False}
    value = f"%{{y:.{scale.decimals}f}}"
    data = [
        line("rating", -1, **edge),
        line("rating", 1, **edge, fill="tonexty", fillcolor="--band"),
        line(
            "rating",
            name="Rating",
            line={"color": "--accent", "width": 2},
            customdata=[row["rank"] for row in rows],
            hovertemplate=f"{value}, ranked %{{customdata}}",
        ),
    ]
    if has_absences := all(row["full_strength_rating"] is not None for row in rows):
        style = {"color": "--ink", "width": 1.2, "dash": "dot"}
        data.append(line("full_strength_rating", name="Full strength", line=style, hovertemplate=value))
    x_axis = {"type": "date", "showgrid": False, "hoverformat": "%-d %b %Y", "tickangle": 0}
    layout = {
        "hovermode": "x unified",
        "showlegend": has_absences,
        "xaxis": x_axis | (_without_breaks(days) if skips_breaks else {}),
        "yaxis": {"zeroline": True},
    }
    return {"data": data, "layout": layout}


def _without_breaks(days: Sequence[date]) -> Figure:
    """Plotly would crowd the ticks of a break at its end, so only the months that are shown get one."""
    breaks = [(before + MARGIN, after - MARGIN) for before, after in pairwise(days) if after - before > BREAK]
    months = sorted({day.replace(day=1) for day in days})
    ticks = [str(month) for month in months if not any(first < month < last for first, last in breaks)]
    bounds = [{"bounds": [str(first), str(last)]} for first, last in breaks]
    return {"rangebreaks": bounds, "tickvals": ticks, "tickformat": "%b"} if breaks else {}


def season_scores(rows: Rows, chosen: str) -> Figure:
    """The chosen method and the market stand out from the rest."""
    colours = {"market": "--second", chosen: "--accent"}
    data = []
    for method in sorted({row["method"] for row in rows}, key=lambda name: (name in colours, name)):
        seasons = [row for row in rows if row["method"] == method]
        data.append(
            {
                "name": method,
                "x": [season["season"] for season in seasons],
                "y": [round(season["log_loss"], 4) for season in seasons],
                "mode": "lines+markers",
                "line": {"color": colours.get(method, "--faint"), "width": 2 if method in colours else 1},
                "marker": {"size": 6 if method in colours else 3},
                "showlegend": method in colours,
                "hovertemplate": "%{fullData.name}, %{x}: %{y}<extra></extra>",
            }
        )
    years = {row["season"] for row in rows}
    step = 5 if len(years) > 8 else 1
    return {"data": data, "layout": {"showlegend": True, "xaxis": {"showgrid": False, "dtick": step}}}


def calibration(rows: Rows) -> Figure:
    """A dot's area follows its games, so that a band with three games does not look like a finding."""
    most_games = max((row["games"] for row in rows), default=1)
    diagonal = {"color": "--muted", "width": 1, "dash": "dot"}
    data: list[Figure] = [
        {
            "x": [0, 1],
            "y": [0, 1],
            "mode": "lines",
            "line": diagonal,
            "hoverinfo": "skip",
            "showlegend": False,
        }
    ]
    for method in sorted({row["method"] for row in rows}, key=lambda name: name != "market"):
        bands = [row for row in rows if row["method"] == method]
        colour = "--second" if method == "market" else "--accent"
        sizes = [4 + 12 * math.sqrt(band["games"] / most_games) for band in bands]
        data.append(
            {
                "name": method,
                "x": [band["forecast_probability"] for band in bands],
                "y": [band["home_win_share"] for band in bands],
                "customdata": [band["games"] for band in bands],
                "mode": "lines+markers",
                "line": {"color": colour, "width": 1},
                "marker": {"color": colour, "size": sizes, "line": {"color": "--paper"}},
                "hovertemplate": "Forecast %{x:.0%}, won %{y:.0%}<br>%{customdata} games<extra></extra>",
            }
        )
    axis = {"range": [-0.03, 1.03], "tickformat": ".0%", "dtick": 0.2}
    layout = {
        "showlegend": True,
        "xaxis": axis | {"title": {"text": "Forecast chance of a home win"}},
        "yaxis": axis | {"title": {"text": "Home wins", "standoff": 14}},
    }
    return {"data": data, "layout": layout}
