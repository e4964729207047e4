"""Invented rows under the headers of files that others publish."""

STATS = "FGM,FGA,FG_PCT,FG3M,FG3A,FTM,FTA,OREB,DREB,REB,AST,STL,BLK,TOV,PF,PTS"
WON, LOST = (
    "40,88,0.455,14,36,16,20,9,35,44,25,7,5,12,18,110",
    "38,90,0.422,10,31,15,19,12,31,43,22,6,3,14,20,101",
)
SCORER = "9,17,0.529,3,7,4,5,1,6,7,5,1,0,2,3,25"
_ESPN_STATS = (
    "assists,blocks,defensive_rebounds,field_goals_made,field_goals_attempted,fouls,free_throws_made,"
    "free_throws_attempted,offensive_rebounds,steals,three_point_field_goals_made,"
    "three_point_field_goals_attempted,total_turnovers,turnovers"
)

# Each has Boston's 110-101 at home against New York on 15 January 2024.
PUBLISHED = {
    "game_finder": f""",SEASON_ID,TEAM_ID,TEAM_ABBREVIATION,GAME_ID,GAME_DATE,MATCHUP,WL,MIN,\
{STATS},PLUS_MINUS
0,22023,1610612738,BOS,0022300561,2024-01-15,BOS vs. NYK,W,240,{WON},9.0
1,22023,1610612752,NYK,0022300561,2024-01-15,NYK @ BOS,L,240,{LOST},-9.0
2,22023,1612709915,MNE,2022300101,2024-01-15,MNE vs. WES,W,240,{WON},9.0
3,22023,1610612738,BOS,1522300011,2023-07-14,BOS vs. NYK,W,200,{WON},9.0
4,12023,1610612738,BOS,0012300011,2023-10-09,BOS vs. MRA,W,240,{WON},9.0
5,21985,1610612738,BOS,0028500011,1985-11-20,BOS vs. UTH,W,240,{WON},
""",
    "team_game_logs": f"""SEASON_YEAR,TEAM_ID,GAME_ID,GAME_DATE,MATCHUP,WL,MIN,{STATS},PLUS_MINUS,PTS_RANK
2023-24,1610612738,0022300561,2024-01-15T00:00:00,BOS vs. NYK,W,48.0,{WON},9.0,4
""",
    "basketball_reference": """Date,Start (ET),Visitor/Neutral,PTS,Home/Neutral,PTS,,,Attend.,LOG,Arena,Notes
Mon Jan 15 2024,7:30p,New York Knicks,101,Boston Celtics,110,Box Score,,19156,2:10,The Garden,
Date,Start (ET),Visitor/Neutral,PTS,Home/Neutral,PTS,,,Attend.,LOG,Arena,Notes
Sun Apr 14 2024,1:00p,Utah Jazz,99,Miami Heat,98,Box Score,OT,19000,2:30,Far Hall,at Paris France
Tue Apr 16 2024,7:30p,Atlanta Hawks,90,Chicago Bulls,95,Box Score,,20000,2:12,Lake Hall,Play-In Game
Playoffs,,,,,,,,,,,
Sun Apr 21 2024,1:00p,Miami Heat,,Boston Celtics,,,,,,The Garden,
Provided by the site: View Original Table
""",
    "kaggle_games": """GAME_DATE_EST,GAME_ID,GAME_STATUS_TEXT,HOME_TEAM_ID,VISITOR_TEAM_ID,SEASON,\
TEAM_ID_home,PTS_home,AST_home,TEAM_ID_away,PTS_away,HOME_TEAM_WINS
2024-01-15,22300561,Final,1610612738,1610612752,2023,1610612738,110.0,25,1610612752,101.0,1
2024-04-17,52300111,Final,1610612755,1610612748,2023,1610612755,105.0,20,1610612748,99.0,1
2023-10-09,12300011,Final,1610612738,1610612755,2023,1610612738,,,1610612755,,0
""",
    "kaggle_history": """gameId,gameDate,hometeamCity,hometeamName,hometeamId,awayteamCity,\
awayteamName,awayteamId,homeScore,awayScore,winner,gameType
22300561,2024-01-15 19:30:00,Boston,Celtics,1610612738,New York,Knicks,1610612752,110,101,\
1610612738,Regular Season
12300011,2023-10-09 19:00:00,Boston,Celtics,1610612738,Madrid,Real,12315,120,99,1610612738,Preseason
""",
    "kaggle_odds": """season,date,regular,playoffs,away,home,score_away,score_home,whos_favored,spread,total,\
moneyline_away,moneyline_home,h2_spread,h2_total
2024,2024-01-15,True,False,ny,bos,101,110,home,6.5,221.5,210,-260,2,110
2024,2024-04-16,False,False,gs,sac,94,118,away,3.5,224,,,1,112
""",
    "kaggle_odds_by_team": """date,season,team,home/visitor,opponent,score,opponentScore,moneyLine,\
opponentMoneyLine,total,spread,secondHalfTotal
2024-01-15,2024,New York,@,Boston,101,110,210,-260,221.5,6.5,110
2024-01-15,2024,Boston,vs,New York,110,101,-260,210,221.5,-6.5,110
2024-01-16,2024,LA Lakers,@,Golden State,100,90,-150,130,230,-3,115
""",
    "elo": """date,season,neutral,playoff,team1,team2,elo1_pre,elo_prob1,elo_prob2,carm-elo_prob1,\
raptor_prob1,score1,score2
1946-11-01,1947,0,,TRH,NYK,1300,0.64,0.36,,,66,68
1970-01-15,1970,0,,KEN,INA,1500,0.6,0.4,,,120,110
2024-01-15,2024,0,,BOS,NYK,1650,0.75,0.25,,0.7,110,101
2024-06-06,2024,0,f,BOS,DAL,1750,0.65,0.35,,,,
""",
    "all_elo": """gameorder,game_id,lg_id,_iscopy,date_game,is_playoffs,team_id,fran_id,pts,elo_i,\
opp_id,opp_pts,game_location,game_result,forecast,notes
1,194611010TRH,NBA,0,11/1/1946,0,TRH,Huskies,66,1300,NYK,68,H,L,0.64,
2,197001150KEN,ABA,0,1/15/1970,0,KEN,Colonels,120,1500,INA,110,H,W,0.6,
3,202401150BOS,NBA,1,1/15/2024,0,NYK,Knicks,101,1550,BOS,110,A,L,0.25,
3,202401150BOS,NBA,0,1/15/2024,0,BOS,Celtics,110,1650,NYK,101,H,W,0.75,
4,202401160CLE,NBA,0,1/16/2024,0,CLE,Cavaliers,99,1500,BRK,90,N,W,0.5,at Paris France
4,202401160CLE,NBA,1,1/16/2024,0,BRK,Nets,90,1500,CLE,99,N,L,0.5,at Paris France
""",
    "espn_schedule": """id,date,time_valid,neutral_site,type_abbreviation,venue_full_name,status_period,\
status_type_name,status_type_completed,home_id,home_name,home_display_name,home_score,away_id,away_name,\
away_display_name,away_score,season_type
401000001,2024-01-16T00:00Z,TRUE,FALSE,STD,The Garden,5,STATUS_FINAL,TRUE,2,Celtics,Boston Celtics,110,\
18,Knicks,New York Knicks,101,2
401000002,2024-01-18T02:00Z,TRUE,FALSE,STD,,0,STATUS_POSTPONED,FALSE,26,Jazz,Utah Jazz,0,\
9,Warriors,Golden State Warriors,0,2
401000003,2024-02-19T01:00Z,TRUE,TRUE,ALLSTAR,,4,STATUS_FINAL,TRUE,31,East,East,211,32,West,West,186,2
""",
    "espn_team_box": f"""game_id,season_type,game_date,team_id,team_display_name,team_home_away,team_score,\
{_ESPN_STATS},opponent_team_id,opponent_team_display_name,opponent_team_score
401000001,2,2024-01-15,2,Boston Celtics,home,110,25,5,35,40,88,18,16,20,9,7,14,36,12,11,18,New York Knicks,101
401000001,2,2024-01-15,18,New York Knicks,away,101,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,Boston Celtics,110
""",
    "plain": "Date,Visitor,Visitor Points,Home,Home Points\n15 Jan 2024,Knicks,101,Celtics,110\n",
}
