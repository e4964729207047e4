"""What was published for a morning, in a line. Light to import."""

from collections.abc import Sequence
from datetime import timedelta

from ranking_core.jobs.context import Context
from ranking_core.jobs.health.checks import check_data
from ranking_core.jobs.health.summary import sentences
from ranking_core.leagues import League
from ranking_core.store.health.problems import open_problems
from ranking_core.store.published import lookups

SHOWN = 3


def of_ranking(context: Context, league: League) -> str:
    """The leader by the default method, and the largest moves since the morning before."""
    day = context.clock.as_of
    tables = [
        lookups.ranking(context.database, league, league.methods[0], day - timedelta(ago)) for ago in (0, 1)
    ]
    now, before = ({row["team"]: row["rank"] for row in table if row["rank"]} for table in tables)
    if not now:
        return f"{league.name}: no team is ranked yet."
    moved = [team for team in now if before.get(team, now[team]) != now[team]]
    moved.sort(key=lambda team: -abs(now[team] - before[team]))
    moves = ", ".join(f"{team} {before[team]}→{now[team]}" for team in moved[:SHOWN])
    more = f" and {len(moved) - SHOWN} more" if len(moved) > SHOWN else ""
    news = f"Moved: {moves}{more}." if moved else "No rank moved." if before else "Its first ranking."
    if (as_of := tables[0][0]["as_of"]) < day:
        news = f"Nothing new since {as_of}."
    return f"{league.name}: {min(now, key=now.__getitem__)} is 1st of {len(now)}. {news}"


def of_errors(context: Context, leagues: Sequence[League]) -> list[str]:
    """One line if anything is wrong with the data, as `rankings status` would have it, or none."""
    check_data(context, leagues)
    errors = sentences(each for each in open_problems(context.database, leagues) if each.severity == "error")
    more = f" And {len(errors) - 1} more in rankings.problems." if errors[1:] else ""
    return [f"Needs attention: {error}{more}" for error in errors[:1]]


def of_title_odds(context: Context, league: League) -> str:
    rows = lookups.title_odds(context.database, league, context.clock.as_of)
    favourites = ", ".join(f"{row['team']} {row['title_probability']:.0%}" for row in rows[:SHOWN])
    return f"{league.name} title odds: {favourites or 'none for this date'}."
