"""Reads a file as the import does, and invented files of the formats that the other leagues bring."""

from ranking_core.leagues import league_named, read_leagues
from ranking_core.leagues.records import Reject
from ranking_core.sources.files import parse_columns, read_file
from tests.sources.samples import written

_LINEUP = (
    "game_id,season_type,game_date,athlete_id,athlete_display_name,team_id,team_display_name,home_away,"
    "team_score,opponent_team_id,opponent_team_display_name,opponent_team_score,minutes,points,"
    "field_goals_made,field_goals_attempted,three_point_field_goals_made,three_point_field_goals_attempted,"
    "free_throws_made,free_throws_attempted,offensive_rebounds,defensive_rebounds,assists,steals,blocks,"
    "turnovers,fouls,plus_minus"
)
_STORM, _SUN = (
    "14,Seattle Storm,home,79,18,Connecticut Sun,57",
    "18,Connecticut Sun,away,57,14,Seattle Storm,79",
)
MORE_FILES = {
    "results": """date,home_team,away_team,neutral,playoff,home_score,away_score
1999-06-21,Utah Starzz,SAC,1,0,61,73
2017-09-14,LAS,PHO,0,1,86,72
""",
    "team_totals": """date,team,opponent,home,pts,fgm,fga,fg3m,fg3a,ftm,fta,oreb,dreb,ast,stl,blk,tov,pf
2022-06-18,SEA,DAL,1,80,30,64,10,24,10,12,3,29,16,5,4,8,20
2022-06-18,DAL,SEA,0,70,28,80,4,20,10,18,12,28,15,2,3,9,24
""",
    "lineups": f"""{_LINEUP}
401,2,2021-06-13,1,Ana Núñez,{_STORM},101,40,15,30,5,9,5,6,4,14,9,3,1,6,7,+22
401,2,2021-06-13,2,Bea Ode,{_STORM},100,39,15,31,4,8,5,5,3,13,8,2,2,5,8,--
401,2,2021-06-13,3,Sat Out,{_STORM},,,,,,,,,,,,,,,,--
401,2,2021-06-13,4,Cy Park,{_SUN},200,57,22,60,3,15,10,12,9,20,12,6,2,15,14,-22
""",
    "clubs": """match_id,format,gender,start_date,end_date,team_1,team_2,winner,margin,ground,host
900011,T20,men,2018-04-15,2018-04-15,Delhi Daredevils,CSK,Delhi Daredevils,4 runs,Chennai,India
900012,T20I,men,2021-04-19,2021-04-19,Mumbai Indians,Punjab Kings,tied,,Mumbai,India
""",
}


def declared(folder, keys="", name="mine"):
    """The entry of a league of one's own."""
    return str(written(folder, f'title = "The {name} cup"\n{keys}', f"{name}.toml"))


def contents_of(path, on="default", named=None, columns=()):
    leagues = read_leagues(on.split(","))
    return read_file(path, leagues, named and league_named(named, leagues), parse_columns(columns))


def records_in(path, on="default", named=None, of=object, columns=()):
    """Each row as its record type, with a date as text and None for an empty cell."""
    records = []
    for kind, frame in contents_of(path, on, named, columns).frames.items():
        days = {name: frame[name].dt.strftime("%Y-%m-%d") for name in frame.select_dtypes("datetime")}
        plain = frame.assign(**days)[list(kind._fields)].astype(object)
        records += map(kind._make, plain.where(plain.notna(), None).to_numpy().tolist())
    return [record for record in records if isinstance(record, of)]


def reasons_in(path, on="default", named=None):
    return [reject.reason for reject in records_in(path, on, named, Reject)]
