"""One season's evidence as the arrays that the filters read. A fit prepares them once and filters many times."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Days, Evidence, Floats
from ranking_core.methods.method import Fixtures, Parameters, State
from ranking_core.methods.nba.power.availability import Roster, chances, read_roster
from ranking_core.methods.nba.power.circumstances import circumstances
from ranking_core.methods.nba.power.lineups import Lineups, read_lineups
from ranking_core.methods.nba.power.market import Futures, closing_margins, read_futures
from ranking_core.methods.nba.power.players import Form, read_form
from ranking_core.methods.nba.power.timeline import Timeline, day_numbers
from ranking_core.methods.walk import fixtures_of

THREE_POINT_RATE = 0.355
FREE_THROW_RATE = 0.77


class Season(NamedTuple):
    evidence: Evidence
    timeline: Timeline
    form: Form
    roster: Roster
    chances: tuple[Floats, Floats]
    lineups: Lineups
    futures: Futures
    # The rest have an element or a row per game played.
    fixtures: Fixtures
    circumstances: Floats
    closing_margin: Floats
    three_point_luck: Floats
    free_throw_luck: Floats


def read_season(evidence: Evidence, dates: Days, parameters: Parameters, state: State) -> Season:
    timeline = Timeline.of(evidence, day_numbers(evidence, dates))
    form = read_form(evidence, timeline, state)
    roster = read_roster(evidence, timeline, form)
    playing = chances(roster, parameters)
    fixtures = fixtures_of(evidence.played, evidence.first_day + timeline.days)
    return Season(
        evidence=evidence,
        timeline=timeline,
        form=form,
        roster=roster,
        chances=playing,
        lineups=read_lineups(timeline, form, roster, playing),
        futures=read_futures(evidence, timeline),
        fixtures=fixtures,
        circumstances=circumstances(evidence, timeline, fixtures),
        closing_margin=closing_margins(evidence.played),
        three_point_luck=3 * _extra_makes(evidence, "threes", THREE_POINT_RATE),
        free_throw_luck=_extra_makes(evidence, "free_throws", FREE_THROW_RATE),
    )


def _extra_makes(evidence: Evidence, shots: str, rate: float) -> Floats:
    """Home's shots made beyond the usual rate, less away's. None without a box score."""
    home, away = (
        evidence.played[f"{side}_{shots}_made"].to_numpy(float)
        - rate * evidence.played[f"{side}_{shots}_attempted"].to_numpy(float)
        for side in ("home", "away")
    )
    return np.nan_to_num(home - away)
