"""One season's evidence as arrays. A fit prepares them once, and filters them many times."""

from typing import NamedTuple

import numpy as np

from ranking_core.leagues.evidence import Bools, Days, Evidence, Floats, Ints
from ranking_core.methods.basketball.power.circumstances import circumstances
from ranking_core.methods.basketball.power.market import Futures, closing_margins, read_futures
from ranking_core.methods.basketball.power.pace import Pace, read_pace
from ranking_core.methods.basketball.power.players.availability import (
    Availability,
    Chances,
    read_availability,
    read_chances,
)
from ranking_core.methods.basketball.power.players.form import Form, read_form
from ranking_core.methods.basketball.power.players.lineups import Lineups, Squads, Turns, add_up, read_turns
from ranking_core.methods.basketball.power.players.rosters import Rosters, read_rosters
from ranking_core.methods.basketball.power.players.worth import Worth, learn_lean, learn_net
from ranking_core.methods.basketball.power.recent_form import read_recent_form, three_point_luck
from ranking_core.methods.basketball.power.timeline import Timeline, by_side, day_numbers
from ranking_core.methods.core.method import Fixtures, Parameters, State
from ranking_core.methods.core.walk import fixtures_of


class Season(NamedTuple):
    evidence: Evidence
    timeline: Timeline
    futures: Futures
    pace: Pace
    recent_form: Floats
    opening_row: int
    """Among `Timeline.days`: that of the first game, or the last while none is played."""
    form: Form
    turns: Turns
    worth: Worth
    rosters: Rosters
    availability: Availability
    chances: Chances
    squads: Squads
    lineups: Lineups
    """Of `Worth.qualities`."""
    # These have an element per team.
    roster_row: Ints
    """The day on which a list or a box score first shows this season's roster, or one past the last day."""
    has_last_roster: Bools
    # These have an element or a row per game played.
    fixtures: Fixtures
    circumstances: Floats
    closing_margin: Floats
    fair_margin: Floats
    """The result, less some of the luck in the threes."""

    @property
    def priced_share(self) -> Floats:
        """Days by teams: of its games so far, the share that had a closing line."""
        has_line = np.isfinite(self.closing_margin)
        return self.timeline.by_team(has_line, has_line) / np.maximum(self.timeline.games, 1)


def read_season(evidence: Evidence, dates: Days, parameters: Parameters, state: State) -> Season:
    timeline, played = Timeline.of(evidence, day_numbers(evidence, dates)), evidence.played
    fixtures = fixtures_of(played, evidence.first_day + timeline.days)
    conditions, closing_margin = circumstances(evidence, timeline, fixtures), closing_margins(played)
    luck, pace = three_point_luck(played, parameters), read_pace(evidence, timeline, state)
    fair_points = by_side(played, "points") - parameters["three_point_luck_share"] * luck
    fair_margin = timeline.margin - parameters["three_point_luck_share"] * luck @ (1, -1)

    form = read_form(evidence, timeline, state)
    turns = read_turns(timeline, form)
    worth = Worth(
        learn_net(timeline, form, turns, fair_margin, closing_margin, conditions, parameters, state),
        learn_lean(timeline, form, turns, fair_points.sum(axis=1), pace, parameters, state),
    )
    rosters = read_rosters(evidence, timeline, form)
    availability = read_availability(timeline, form, rosters)
    chances = read_chances(timeline, form, availability, parameters)
    squads = Squads.of(timeline, form, availability.team)

    roster_row = ((timeline.by_team(*turns.has_box_score.T) == 0) & ~rosters.has_roster).sum(axis=0)
    has_last_roster = np.isin(np.arange(timeline.teams), form.team[: len(form.ids)])
    return Season(
        evidence=evidence,
        timeline=timeline,
        futures=read_futures(evidence, timeline),
        pace=pace,
        recent_form=read_recent_form(played, timeline, luck),
        opening_row=int(fixtures.day[0]) if len(played) else len(timeline.days) - 1,
        form=form,
        turns=turns,
        worth=worth,
        rosters=rosters,
        availability=availability,
        chances=chances,
        squads=squads,
        lineups=add_up(timeline, turns, squads, chances, worth.qualities),
        roster_row=roster_row,
        has_last_roster=has_last_roster,
        fixtures=fixtures,
        circumstances=conditions,
        closing_margin=closing_margin,
        fair_margin=fair_margin,
    )
