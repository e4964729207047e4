"""What was published for a morning, in a line. Light to import."""

from datetime import timedelta

from ranking_core.jobs.context import Context
from ranking_core.leagues import League
from ranking_core.store.published import lookups

SHOWN = 3


def of_ranking(context: Context, league: League) -> str:
    """The leader by the default method, and the largest moves since the morning before."""
    day = context.clock.as_of
    now, before = (
        {
            row["team"]: row["rank"]
            for row in lookups.ranking(context.database, league, league.methods[0], morning)
            if row["rank"]
        }
        for morning in (day, day - timedelta(days=1))
    )
    if not now:
        return f"{league.name}: no team is ranked yet."
    moved = [team for team in now if before.get(team, now[team]) != now[team]]
    moved.sort(key=lambda team: -abs(now[team] - before[team]))
    moves = ", ".join(f"{team} {before[team]}→{now[team]}" for team in moved[:SHOWN])
    more = f" and {len(moved) - SHOWN} more" if len(moved) > SHOWN else ""
    news = f"Moved: {moves}{more}." if moved else "No rank moved." if before else "Its first ranking."
    return f"{league.name}: {min(now, key=now.__getitem__)} is 1st of {len(now)}. {news}"


def of_title_odds(context: Context, league: League) -> str:
    rows = lookups.title_odds(context.database, league, context.clock.as_of)
    favourites = ", ".join(f"{row['team']} {row['title_probability']:.0%}" for row in rows[:SHOWN])
    return f"{league.name} title odds: {favourites or 'none for this date'}."
