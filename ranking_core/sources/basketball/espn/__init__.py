"""ESPN's unofficial JSON: the NBA's schedule, scores, box scores, injuries and odds."""

from ranking_core.sources.basketball.espn import box_scores, injuries, odds, scores
from ranking_core.sources.feed import Source

SOURCE = Source(
    feeds=(scores.FEED, box_scores.FEED, injuries.FEED, odds.FUTURES, odds.LINES),
    probe=lambda today: ("scores", scores.day_page(today)),
)
