"""Small invented files and replies, in the shapes of the import formats and the fallback sources."""

import gzip
import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from ranking_core.leagues import shipped

NBA, WNBA = shipped()["nba"], shipped()["wnba"]
_STATS = "MIN,FGM,FGA,FG3M,FG3A,FTM,FTA,OREB,DREB,AST,STL,BLK,TOV,PF,PTS,PLUS_MINUS"
FILES = {
    "games": """date,home_team,away_team,stage,home_score,away_score
2024-01-15,BOS,NYK,regular,110,101
2024-12-17,OKC,MIL,cup_final,,
""",
    "team_box": f"""TEAM_ID,GAME_ID,GAME_DATE,MATCHUP,WL,{_STATS}
1610612738,0022300561,2024-01-15,BOS vs. NYK,W,240,40,88,14,36,16,20,9,35,25,7,5,12,18,110,9
1610612752,0022300561,2024-01-15,NYK @ BOS,L,240,38,90,10,31,15,19,12,31,22,6,3,14,20,101,-9
1610612751,0042300101,2024-05-02,BKN @ GSW,W,265,45,95,12,30,18,22,10,38,28,8,4,11,21,120,2
1610612744,0042300101,2024-05-02,GSW vs. BKN,L,265,43,97,17,44,15,16,11,36,30,9,2,15,23,118,-2
""",
    "player_box": f"""PLAYER_ID,PLAYER_NAME,TEAM_ID,GAME_ID,GAME_DATE,MATCHUP,{_STATS}
1630001,Luka Perić,1610612738,0022300561,2024-01-15,BOS vs. NYK,34.5,9,17,3,7,4,5,1,6,5,1,0,2,3,25,11
1630002,Sam O'Dell Jr.,1610612752,0022300561,2024-01-15,NYK @ BOS,21,4,9,0,2,2,2,2,3,1,0,1,1,4,10,-6
""",
    "lines": """date,home_team,away_team,home_spread,total,home_moneyline,away_moneyline
2024-01-15,BOS,NYK,-12.5,221.5,-1400,750
2024-05-02,GSW,BKN,2,230,,
""",
    "futures": """date,team,title_odds,win_total
2023-10-24,BOS,+380,54.5
2023-10-24,NYK,+4500,
""",
    "absences": """date,team,player,status
2024-01-16,BOS,Luka Peric,out
2024-01-16,NYK,Nobody Known,day_to_day
""",
    "forecasts": """date,home_team,away_team,forecaster,home_win_probability
2024-01-15,BOS,NYK,oracle,0.75
""",
    "matches": """match_id,format,gender,start_date,end_date,team_1,team_2,winner,margin,ground,host
900001,Test,men,2021-12-30,2022-01-03,Australia,England,England,inns & 25 runs,Sydney,Australia
900002,T20I,women,2022-03-14,2022-03-14,U.A.E.,Nepal,tied,,Bangkok,
""",
}


def written(folder, content, name="sample.csv"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def captured(shared, name):
    return gzip.decompress((shared / "captures" / f"{name}.gz").read_bytes())


def zipped(members, compression=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def cricsheet_json(**changes):
    info = {
        "team_type": "international",
        "match_type": "Test",
        "gender": "male",
        "dates": ["2021-12-30", "2021-12-31", "2022-01-03"],
        "teams": ["England", "Australia"],
        "outcome": {"winner": "England", "by": {"innings": 1, "runs": 25}},
        "city": "Sydney",
    }
    return json.dumps({"meta": {}, "info": info | changes, "innings": []}).encode()


def _row(cells, attributes=""):
    return "<tr>{}</tr>".format(
        "".join(f'<td data-stat="{stat}" {attributes}>{text}</td>' for stat, text in cells.items())
    )


def reference_schedule(games, season=None, months=()):
    """Basketball-Reference's page. A game is its day, home, away, and a dictionary of further cells."""
    rows = [
        _row(
            {
                "date_game": f"{day:%a, %b} {day.day}, {day.year}",
                "game_start_time": "7:30p",
                "visitor_team_name": NBA.teams[away].name,
                "visitor_pts": "",
                "home_team_name": NBA.teams[home].name,
                "home_pts": "",
            }
            | cells
        )
        for day, home, away, cells in games
    ]
    links = "".join(f'<a href="/leagues/NBA_{season}_games-{month}.html">{month}</a>' for month in months)
    table = f'<table id="schedule"><tbody>{"".join(rows)}</tbody></table>'
    return f'<html><body><div class="filter">{links}</div>{table}</body></html>'.encode()


def reference_box_score(points):
    """Basketball-Reference's page, for points by team. Each side has one player, who does everything."""
    tables = []
    for team, total in points.items():
        counts = {"pts": total, "fg": 30, "fga": 90, "fg3": 5, "fg3a": 30, "ft": total - 65, "fta": 99}
        counts |= {"orb": 9, "drb": 33, "ast": 20, "stl": 7, "blk": 4, "tov": 13, "pf": 19}
        line = _row({"player": f"Star of {team}", "mp": "36:30", **counts}, f'data-append-csv="{team}01"')
        foot = _row({"mp": 240, **counts})
        tables.append(f'<table id="box-{team}-game-basic"><tbody>{line}</tbody><tfoot>{foot}</tfoot></table>')
    return f"<html><body>{''.join(tables)}</body></html>".encode()


def odds_event(day, home, away, spreads=(-3.5,), moneylines=(-150,), updated="10:00"):
    """A game at The Odds API that begins at 23:00 UTC, with a bookmaker for each spread."""
    home, away = NBA.teams[home].name, NBA.teams[away].name
    bookmakers = [
        {
            "last_update": f"{day}T{updated}:00Z",
            "markets": [
                {"key": "spreads", "outcomes": [{"name": home, "point": spread}]},
                {"key": "h2h", "outcomes": [{"name": home, "price": price}, {"name": away, "price": 130}]},
                {"key": "totals", "outcomes": [{"name": "Over", "point": 220.5}]},
            ],
        }
        for spread, price in zip(spreads, moneylines, strict=True)
    ]
    sides = {"home_team": home, "away_team": away}
    return {"commence_time": f"{day}T23:00:00Z", **sides, "bookmakers": bookmakers}


def odds_title_market(prices, decided="2025-06-05"):
    outcomes = [{"name": NBA.teams[team].name, "price": price} for team, price in prices.items()]
    markets = [{"key": "outrights", "outcomes": outcomes}]
    return {"commence_time": f"{decided}T00:30:00Z", "bookmakers": [{"markets": markets}]}
