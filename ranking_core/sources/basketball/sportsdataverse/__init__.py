"""sportsdataverse's copy of ESPN's NBA data (CC BY 4.0): three Parquet files a season, a day behind."""

from ranking_core.leagues import nba
from ranking_core.sources.basketball.sportsdataverse import box_scores, schedule
from ranking_core.sources.feed import Feed, Source

SOURCE = Source(
    feeds=(
        Feed("scores", schedule.plan, schedule.parse),
        Feed("box_scores", box_scores.plan, box_scores.parse),
    ),
    probe=lambda today: ("scores", schedule.season_page(nba.season_of(today) - 1, today)),
    is_archive=True,
    drawback="it runs a day behind",
)
