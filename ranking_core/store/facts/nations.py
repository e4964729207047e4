"""Which nation each of Cricinfo's team ids stands for, so that no spelling can split a team."""

import pandas as pd
from psycopg2.sql import SQL

from ranking_core.leagues.cricket.nations import NATIONS
from ranking_core.leagues.records import Match
from ranking_core.store.database import Database
from ranking_core.store.facts.merging import apply_change
from ranking_core.store.facts.tables import TABLES
from ranking_core.store.frames import copy_frame

# A nation that we know beats one that we do not, then a full name beats a cut one, and then the first stays.
_LEARN = """
    insert into facts.cricket_teams as stored (team_id, nation, is_known_nation, is_full_name)
    select distinct on (team_id) team_id, nation, is_known_nation, is_full_name
    from named
    group by team_id, nation, is_known_nation, is_full_name
    order by team_id, is_known_nation desc, is_full_name desc, count(*) desc, nation
    on conflict (team_id) do update
    set nation = excluded.nation, is_known_nation = excluded.is_known_nation,
        is_full_name = excluded.is_full_name
    where (excluded.is_known_nation, excluded.is_full_name) > (stored.is_known_nation, stored.is_full_name)
"""
_RENAME = """
    update facts.matches as stored
    set first_team = one.nation, second_team = other.nation, winner = case stored.winner
        when stored.first_team then one.nation
        when stored.second_team then other.nation
    end
    from facts.cricket_teams as one, facts.cricket_teams as other
    where (one.team_id, other.team_id) = (stored.first_team_id, stored.second_team_id)
        and (one.nation, other.nation) <> (stored.first_team, stored.second_team)
        and one.nation <> other.nation
"""


def learn_teams(database: Database, teams: pd.DataFrame) -> int:
    """Stores the surest name of each id, and gives the number of stored matches that this renames."""
    database.execute("create temp table named (like facts.cricket_teams)")
    copy_frame(database, "named", teams.assign(is_known_nation=teams["nation"].isin(NATIONS)))
    has_learnt = database.execute(_LEARN)
    database.execute("drop table named")
    return apply_change(database, TABLES[Match], SQL(_RENAME)) if has_learnt else 0


def with_nations(database: Database, matches: pd.DataFrame) -> pd.DataFrame:
    """The matches, with each team that has an id under that id's nation."""
    nations = dict(database.rows("select team_id, nation from facts.cricket_teams"))
    first, second = (
        matches[f"{side}_id"].map(nations).astype("str").fillna(matches[side])
        for side in ("first_team", "second_team")
    )
    winner = matches["winner"].astype(object)
    winner = winner.mask(winner == matches["first_team"], first).mask(
        winner == matches["second_team"], second
    )
    return matches.assign(first_team=first, second_team=second, winner=winner)
