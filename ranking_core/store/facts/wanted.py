"""The stored games that still want something from a source, newest first."""

from typing import Any

from ranking_core.store.database import Database

_WANTED = {
    # Where a whole season has no box scores, or a whole stage no players, a call for each game would be
    # thousands, and most likely in vain.
    "box_scores": """
        with games as materialized (
            select *, game_date >= %(recent)s as is_recent
            from facts.box_score_gaps
            where game_date between %(first)s and %(last)s
        )
        select
            game_id, game_date, status, home_team, away_team, espn_event_id, stage,
            is_recent, lacks_box_score, lacks_players
        from games
        where is_recent
            or (lacks_box_score or lacks_players) and game_date >= %(gaps_only_before)s
            or lacks_box_score and season in (select season from games where not lacks_box_score)
            or lacks_players and (season, stage) in (select season, stage from games where not lacks_players)
        order by game_id desc
    """,
    "lines": """
        select game_id, game_date, status, home_team, away_team, espn_event_id
        from facts.nba_games as g
        where game_date between %(first)s and %(last)s and (
            status = 'scheduled' and game_date between %(today)s and %(today)s + 1
            or status = 'final' and (
                game_date >= %(recent)s
                or not exists (select from facts.lines as l where l.game_id = g.game_id and l.is_closing)
            )
        )
        order by game_id desc
    """,
    "hosts": """
        select
            game_id, game_date, 'final' as status, first_team as home_team, second_team as away_team, unknowns
        from facts.matches as m
        left join facts.hosts as h using (game_id)
        left join facts.grounds as g using (ground_id)
        left join facts.cricket_teams as one on one.team_id = m.first_team_id
        left join facts.cricket_teams as other on other.team_id = m.second_team_id
        cross join array_remove(array[
            case
                when m.ground_id is null and h.host is null then 'place ' || coalesce(m.ground, game_id)
                when g.host is null and (g.source is null or game_date >= %(recent)s)
                    then 'ground ' || ground_id
            end,
            case when not one.is_full_name then 'team ' || one.team_id end,
            case when not other.is_full_name then 'team ' || other.team_id end
        ], null) as unknowns
        where league = any(%(leagues)s) and game_date between %(first)s and %(last)s and unknowns <> '{}'
        order by game_date desc, game_id
    """,
}


def wanted_games(database: Database, topic: str, **span: object) -> list[Any]:
    """Those of `leagues` from `first` to `last` that lack the topic, or are no older than `recent`."""
    return database.rows(_WANTED[topic], span) if topic in _WANTED else []
