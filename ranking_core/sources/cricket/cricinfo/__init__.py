"""Cricinfo's results by year, and from ESPN's cricket API, which shares its ids, grounds and full names."""

from ranking_core.sources.cricket.cricinfo import results, scorepanel
from ranking_core.sources.feed import Feed, Source

# The results' server asks for 15 seconds between calls in its robots.txt, which the client obeys.
SOURCE = Source(
    feeds=(
        Feed("matches", results.plan, results.parse),
        Feed("hosts", scorepanel.plan, scorepanel.parse, scorepanel.places_a_ground),
    ),
    probe=lambda today, league: ("matches", results.year_page(league, today.year - 1)),
    options=results.CricinfoOptions,
    max_reply_bytes=8 * 2**20,
)
