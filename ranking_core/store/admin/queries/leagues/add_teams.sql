insert into facts.teams (league, team, team_name, first_season, last_season, first_day, last_day) values %s
