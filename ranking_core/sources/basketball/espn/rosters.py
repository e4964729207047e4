"""Each team's roster. It is always today's, so it is stored under the day on which it was fetched."""

from ranking_core.errors import SourceError
from ranking_core.leagues import League
from ranking_core.leagues.players import name_key
from ranking_core.leagues.records import FEWEST_ON_A_ROSTER, RosterSpot
from ranking_core.sources.basketball.espn.site import (
    check_league,
    marks_in,
    site_address,
    team_of,
    teams_by_id,
)
from ranking_core.sources.feed import Feed, Page, ScrapeWindow
from ranking_core.sources.http.json_replies import json_reply


def plan(window: ScrapeWindow) -> list[Page]:
    """Each day begins with another team, so that two whose pages fail do not keep the rest unread."""
    league, today = window.league, window.today
    playing = league.teams_in(league.season_of(today))
    pages = [
        Page(f"{site_address(league)}/teams/{espn_id}/roster", today, {"team": team})
        for espn_id, team in teams_by_id(league).items()
        if team in playing
    ]
    first = today.toordinal() % max(len(pages), 1)
    return pages[first:] + pages[:first]


def parse(body: bytes, page: Page, league: League) -> list[RosterSpot]:
    """One odd entry fails the page, since a player who was left out would seem to have left the team."""
    reply, team = json_reply(body), page.context["team"]
    check_league(marks_in(body), league)
    if (told_of := team_of(reply["team"]["id"], league)) != team:
        raise SourceError(f"it is the roster of {told_of}, not of {team}")
    spots = [
        RosterSpot(
            page.through,
            team,
            " ".join(athlete["displayName"].split()),
            f"espn:{athlete['id']}" if athlete.get("id") else None,
        )
        for athlete in reply["athletes"]
    ]
    names = {name_key(spot.player_name) for spot in spots}
    if "" in names:
        raise SourceError(f"a player of {team} has no name")
    if len(names) < FEWEST_ON_A_ROSTER:
        raise SourceError(f"it lists {len(names)} players of {team}, too few for a roster")
    return spots


FEED = Feed("rosters", plan, parse)
