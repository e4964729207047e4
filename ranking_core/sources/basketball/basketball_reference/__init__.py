"""Basketball-Reference: schedule, scores and box scores when ESPN is off or failing."""

from ranking_core.sources.basketball.basketball_reference import box_scores, schedule
from ranking_core.sources.basketball.basketball_reference.site import ReferenceOptions
from ranking_core.sources.feed import Feed, Source

SOURCE = Source(
    feeds=(
        Feed("scores", schedule.plan, schedule.parse),
        Feed("box_scores", box_scores.plan, box_scores.parse),
    ),
    probe=lambda today, league: ("scores", schedule.busy_page(league, league.season_of(today) - 1)),
    options=ReferenceOptions,
    # More than 20 calls a minute earn a block of hours.
    pause_seconds=3.5,
    max_reply_bytes=8 * 2**20,
    refusals={429: "it has blocked this address for some hours, as it does after 20 calls in a minute"},
)
