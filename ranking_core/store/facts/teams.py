"""The teams that no declaration lists, so that no spelling can split one.

Cricket's nations go by Cricinfo's ids, and a league that takes any team keeps the spelling that it saw first.
"""

from collections.abc import Sequence

import pandas as pd

from ranking_core.leagues import League
from ranking_core.leagues.cricket.nations import NATIONS
from ranking_core.leagues.records import Match
from ranking_core.leagues.teams import team_key
from ranking_core.store.claims.publishing import publish
from ranking_core.store.database import Database
from ranking_core.store.facts.tables import TABLES
from ranking_core.store.frames import copy_frame
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


def learn_nations(database: Database, teams: pd.DataFrame, preference: Sequence[str]) -> int:
    """Stores the surest name of each id, and gives the number of stored matches that this renames."""
    database.execute(sql("create_named"))
    teams = teams.drop(columns="reply_id", errors="ignore")
    copy_frame(database, "named", teams.assign(is_known_nation=teams["nation"].isin(NATIONS)))
    has_learnt = database.execute(sql("learn_nations"))
    database.execute("drop table named")
    renamed = database.column(sql("rename_nations")) if has_learnt else []
    return publish(database, TABLES[Match], renamed, preference)


def with_nations(database: Database, matches: pd.DataFrame) -> pd.DataFrame:
    """The matches, with each team that has an id under that id's nation."""
    nations = dict(database.rows(sql("nations_by_id")))
    first, second = (
        matches[f"{side}_id"].map(nations).astype("str").fillna(matches[side])
        for side in ("first_team", "second_team")
    )
    winner = matches["winner"].astype(object)
    winner = winner.mask(winner == matches["first_team"], first).mask(
        winner == matches["second_team"], second
    )
    return matches.assign(first_team=first, second_team=second, winner=winner)


def with_first_spellings(database: Database, league: League, frame: pd.DataFrame) -> pd.DataFrame:
    columns = [name for name in ("home_team", "away_team", "team") if name in frame]
    seen, spellings = pd.unique(frame[columns].to_numpy().ravel()), dict[str, str]()
    for name in (*database.column(sql("spellings"), {"league": league.name}), *seen):
        spellings.setdefault(team_key(name), name)
    first = {name: spellings[team_key(name)] for name in seen}
    return frame.assign(**{column: frame[column].map(first) for column in columns})
