"""Figures for Plotly to draw in the browser, and the geometry of the marks inside table cells.

A colour is the name of a variable in page.css, which charts.js looks up in the current theme.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Rows = Sequence[Mapping[str, Any]]
Figure = dict[str, Any]


class Scale(NamedTuple):
    """The span of a table's ratings with their uncertainty. Each method has its own units."""

    low: float
    high: float

    @classmethod
    def of(cls, rows: Rows) -> "Scale":
        ends = [row["rating"] + side * (row["rating_sd"] or 0) for row in rows for side in (-1, 1)]
        return cls(min(ends), max(ends))

    @property
    def span(self) -> float:
        return self.high - self.low or 1

    @property
    def decimals(self) -> int:
        return min(max(2 - math.floor(math.log10(self.span * 1.2)), 0), 5)

    def text(self, rating: float) -> str:
        return f"{rating:{'+' * (self.low < 0)}z.{self.decimals}f}".replace("-", "−")

    def percent(self, rating: float) -> float:
        return round(100 * (rating - self.low) / self.span, 1)


def sparklines(trends: Mapping[str, Sequence[float]], scale: Scale) -> dict[str, list[tuple[int, float]]]:
    """Points in a box 72 by 20. All teams share a scale, so a steady team's line is flat."""
    tallest = max(scale.span / 10, *(max(ratings) - min(ratings) for ratings in trends.values()))
    return {
        team: [
            (72 - 6 * steps_back, round(10 - 20 * (rating - (max(ratings) + min(ratings)) / 2) / tallest, 1))
            for steps_back, rating in enumerate(reversed(ratings))
        ]
        for team, ratings in trends.items()
    }


def rating_history(rows: Rows, scale: Scale) -> Figure:
    days = [row["as_of"].isoformat() for row in rows]

    def line(deviations: int, **style: Any) -> dict[str, Any]:
        ratings = [round(row["rating"] + deviations * (row["rating_sd"] or 0), 6) for row in rows]
        return {"x": days, "y": ratings, "mode": "lines"} | style

    edge = {"line": {"width": 0, "shape": "hv"}, "hoverinfo": "skip"}
    rating = line(
        0,
        mode="lines" if len(rows) > 1 else "markers",
        line={"color": "--accent", "width": 2, "shape": "hv"},
        customdata=[row["rank"] for row in rows],
        hovertemplate=f"%{{x|%-d %b %Y}}<br>%{{y:.{scale.decimals}f}}, ranked %{{customdata}}<extra></extra>",
    )
    return {
        "data": [line(-1, **edge), line(1, **edge, fill="tonexty", fillcolor="--band"), rating],
        "layout": {
            "hovermode": "x",
            "xaxis": {"type": "date", "showgrid": False},
            "yaxis": {"zeroline": True},
        },
    }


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
        "legend": {"x": 0.04, "y": 0.97},
        "xaxis": axis | {"title": {"text": "Forecast chance of a home win"}},
        "yaxis": axis | {"title": {"text": "Home wins"}},
    }
    return {"data": data, "layout": layout}
