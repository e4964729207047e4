"""One season's evidence as arrays. A fit prepares them once, and filters them many times."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Days, Evidence, Floats
from ranking_core.methods.basketball.power.availability import Roster, chances, read_roster
from ranking_core.methods.basketball.power.circumstances import circumstances
from ranking_core.methods.basketball.power.lineups import Lineups, read_lineups
from ranking_core.methods.basketball.power.market import Futures, closing_margins, read_futures
from ranking_core.methods.basketball.power.players import Form, read_form
from ranking_core.methods.basketball.power.recent_form import read_recent_form, three_point_luck
from ranking_core.methods.basketball.power.timeline import Timeline, day_numbers
from ranking_core.methods.core.method import Fixtures, Parameters, State
from ranking_core.methods.core.walk import fixtures_of


class Season(NamedTuple):
    evidence: Evidence
    timeline: Timeline
    form: Form
    roster: Roster
    chances: tuple[Floats, Floats]
    lineups: Lineups
    futures: Futures
    recent_form: Floats
    # The rest have an element or a row per game played.
    fixtures: Fixtures
    circumstances: Floats
    closing_margin: Floats
    three_point_luck: Floats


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
        recent_form=read_recent_form(evidence, timeline, parameters),
        fixtures=fixtures,
        circumstances=circumstances(evidence, timeline, fixtures),
        closing_margin=closing_margins(evidence.played),
        three_point_luck=np.nan_to_num(three_point_luck(evidence.played, parameters) @ (1, -1)),
    )
