"""ESPN's unofficial JSON: basketball's schedule, scores, box scores, injuries, rosters and odds."""

from ranking_core.sources.basketball.espn import box_scores, injuries, odds, rosters, scores
from ranking_core.sources.basketball.espn.site import EspnOptions
from ranking_core.sources.feed import Source

SOURCE = Source(
    feeds=(scores.FEED, box_scores.FEED, injuries.FEED, rosters.FEED, odds.FUTURES, odds.LINES),
    probe=lambda today, league: ("scores", scores.day_page(today, league)),
    options=EspnOptions,
)
