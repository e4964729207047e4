"""sportsdataverse's copy of ESPN's basketball (CC BY 4.0): three Parquet files a season, a day behind."""

from ranking_core.sources.basketball.sportsdataverse import box_scores, schedule
from ranking_core.sources.basketball.sportsdataverse.archive import ArchiveOptions
from ranking_core.sources.feed import Feed, Source

SOURCE = Source(
    feeds=(
        Feed("scores", schedule.plan, schedule.parse),
        Feed("box_scores", box_scores.plan, box_scores.parse),
    ),
    probe=lambda today, league: ("scores", schedule.season_page(league, league.season_of(today) - 1, today)),
    options=ArchiveOptions,
    is_archive=True,
    drawback="it runs a day behind",
)
