"""Scores the NBA's `power`: as published, on fewer inputs, by ingredient, and as the TeamRank paper does.

Run as `python -m benchmarks.power_accuracy [DATA]`. Every season is rated under the shipped fit of the
seasons before it. The folder must hold 2018-19 and 2019-20 at least.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer
from scipy.special import ndtr, ndtri
from threadpoolctl import threadpool_limits

from benchmarks import teamrank_paper
from benchmarks.imported import DATA, imported
from ranking_core.errors import InputError
from ranking_core.jobs.context import Context, open_context
from ranking_core.jobs.evaluate.backtest import backtest
from ranking_core.jobs.ingest.import_files import import_files
from ranking_core.jobs.publish.raters import Rater, raters_for
from ranking_core.leagues import shipped
from ranking_core.leagues.evidence import Evidence, Floats, as_days
from ranking_core.methods.basketball.power.parameters import RECENT_FORM
from ranking_core.methods.core.method import Forecasts, State
from ranking_core.methods.core.walk import walk_seasons
from ranking_core.store.facts.evidence import read_evidence, stored_seasons

Seasons = Mapping[int, Evidence]
Removal = Callable[[Evidence], Evidence]

NBA = shipped()["nba"]
FIRST_READ = 2015
"""Earlier seasons no longer bear on those that are scored."""
CHOSEN_ON, HELD_OUT = range(2018, 2020), range(2020, 2025)


def no_lines(season: Evidence) -> Evidence:
    prices = ("home_spread", "total", "home_moneyline", "away_moneyline")
    return replace(season, games=season.games.assign(**dict.fromkeys(prices, np.nan)))


def no_win_totals(season: Evidence) -> Evidence:
    return replace(season, futures=season.futures.assign(win_total=np.nan))


def no_futures(season: Evidence) -> Evidence:
    return replace(season, futures=season.futures[:0])


def no_odds(season: Evidence) -> Evidence:
    return no_lines(no_futures(season))


def no_absences(season: Evidence) -> Evidence:
    return replace(season, absences=season.absences[:0])


def no_players(season: Evidence) -> Evidence:
    return replace(no_absences(season), player_games=season.player_games[:0])


def as_scraped(season: Evidence) -> Evidence:
    """Past futures and injury reports cannot be fetched."""
    return no_futures(no_absences(season))


def published(context: Context, label: str, seasons: range, references: Sequence[str]) -> dict[str, object]:
    """Rates a span into the database, and scores what was stored."""
    span = NBA.first_day(seasons[0]), NBA.last_day(seasons[-1])
    power = backtest(context, NBA, *span, ["power"]).rows()[0]
    return {
        "seasons": f"{_name(seasons)}, {label}",
        **{
            name: power[name]
            for name in ("games", "log_loss", "calibration_slope", "accuracy", "margin_rmse")
        },
        **{name: backtest(context, NBA, *span, [name]).rows()[0]["log_loss"] for name in references},
    }


def log_losses(
    rater: Rater,
    seasons: Sequence[Evidence],
    chance: Callable[[Forecasts], Floats] = lambda forecasts: forecasts.home_win_probability,
) -> pd.Series[float]:
    """Of each game, indexed by its season. The first season starts from nothing."""
    walk = walk_seasons(lambda season, days, _, state: next(rater.rate(season, days, state))[1], seasons, {})
    return pd.concat(
        pd.Series(
            -np.log1p(-abs(games["home_result"].to_numpy() - chance(ratings.forecast(fixtures))))
        ).set_axis([season.season] * len(games))
        for season, (games, fixtures, ratings) in zip(seasons, walk, strict=True)
    )


def degraded(rater: Rater, seasons: Seasons) -> dict[str, float]:
    """Log loss on the held-out seasons. A new install has lines from the last one on."""

    def throughout(removal: Removal) -> float:
        return _mean(log_losses(rater, [*map(removal, seasons.values())]), HELD_OUT)

    def new_install(removal: Removal) -> float:
        earlier = {number: no_lines(as_scraped(season)) for number, season in seasons.items()}
        installs = {
            n: [*(earlier[k] for k in seasons if k < n - 1), as_scraped(seasons[n - 1]), removal(seasons[n])]
            for n in HELD_OUT
            if n in seasons
        }
        return float(pd.concat(log_losses(rater, held).loc[[n]] for n, held in installs.items()).mean())

    return {
        "everything": throughout(lambda season: season),
        "new install, on what it scrapes": new_install(as_scraped),
        "new install, with this season's title odds and reports": new_install(no_win_totals),
        "no odds": throughout(no_odds),
        "no odds, players or reports": throughout(lambda season: no_odds(no_players(season))),
    }


def ingredients(power: Rater, seasons: Seasons) -> pd.DataFrame:
    """How much the log loss rises without each. Nothing is fitted again."""
    everything = [*seasons.values()]
    removals = {
        "closing lines": no_lines,
        "absences": no_absences,
        "players and absences": no_players,
        "win totals": no_win_totals,
        "win totals and title odds": no_futures,
    }
    losses = {name: log_losses(power, [*map(removal, everything)]) for name, removal in removals.items()}
    plain = dict.fromkeys([*RECENT_FORM, "three_point_luck_share"], 0.0)
    losses["luck and recent form"] = log_losses(replace(power, overrides=plain), everything)
    losses["rest, travel and stakes"] = log_losses(power, everything, _chance_without_rest)
    full = log_losses(power, everything)
    return pd.DataFrame(
        {
            _name(span): {name: _mean(loss - full, span) for name, loss in losses.items()}
            for span in (CHOSEN_ON, HELD_OUT)
        }
    )


def _chance_without_rest(forecasts: Forecasts) -> Floats:
    assert forecasts.home_margin is not None
    return ndtr(ndtri(forecasts.home_win_probability) * (1 - forecasts.parts["rest"] / forecasts.home_margin))


def paper_measures(power: Rater, seasons: Seasons, data: Path) -> Iterator[dict[str, object]]:
    """The rating after half of each of the paper's test seasons: on its inputs, and on all that was known."""
    state: State = {}
    for number, season in seasons.items():
        if number in teamrank_paper.TEST_SEASONS:
            first, second = teamrank_paper.halves(data, season)
            known = _only(season, first)
            day = as_days(first["counts_from"])[-1:]
            entrants = {
                "first half's team box scores": (no_odds(no_players(known)), {}),
                "everything known by then": (known, state),
            }
            for inputs, (evidence, carried) in entrants.items():
                [(_, ratings)] = power.rate(evidence, day, carried)
                yield {
                    "inputs": inputs,
                    **teamrank_paper.measures(season, second, ratings.rating[0])._asdict(),
                }
        [(_, ratings)] = power.rate(season, np.array([season.next_first_day]), state)
        state = ratings.state


def _only(season: Evidence, games: pd.DataFrame) -> Evidence:
    games = games.sort_index()
    players = season.player_games.assign(game=games.index.get_indexer(pd.Index(season.player_games["game"])))
    return replace(season, games=games.reset_index(drop=True), player_games=players[players["game"] >= 0])


def _mean(losses: pd.Series[float], seasons: range) -> float:
    return float(losses[losses.index.isin(seasons)].mean())


def _name(seasons: range) -> str:
    return " to ".join(map(NBA.season_name, (seasons[0], seasons[-1])))


def _show(title: str, table: pd.DataFrame) -> None:
    print(title, table.to_string(float_format="{:.4f}".format, na_rep="", index_names=False), "", sep="\n")


def report(data: Path) -> None:
    absences = data / "nba" / "absences.csv.gz"
    others = [path for path in (data / "nba").glob("*") if path != absences]
    with imported(others or [data]) as settings, open_context(settings) as context:
        references = ["market", "fivethirtyeight"]
        rows = [published(context, "absences not loaded", range(2016, 2023), references)]
        import_files(context, [absences])
        numbers = [number for number in stored_seasons(context.database, NBA) if number >= FIRST_READ]
        seasons = {number: read_evidence(context.database, NBA, number) for number in numbers}
        power, bayes_ensemble = raters_for(context, NBA, ["power", "bayes_ensemble"])
        rows.append(published(context, "with absences", range(2020, 2023), references))
        if 2023 in seasons:
            rows.append(published(context, "with absences", range(2023, 2025), ["market"]))
    _show("Published forecasts", pd.DataFrame(rows).set_index("seasons"))
    cases = pd.DataFrame({rater.name: degraded(rater, seasons) for rater in (power, bayes_ensemble)})
    _show(f"Log loss on fewer inputs, {_name(HELD_OUT)}", cases)
    _show("Rise in log loss without", ingredients(power, seasons))
    measures = pd.DataFrame(paper_measures(power, seasons, data)).groupby("inputs", sort=False).mean()
    _show("The TeamRank paper's measures (it has 0.754, 0.653 and 0.891)", measures)


def main(data: Annotated[Path, typer.Argument()] = DATA) -> None:
    try:
        with threadpool_limits(1):
            report(data)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


if __name__ == "__main__":
    typer.run(main)
