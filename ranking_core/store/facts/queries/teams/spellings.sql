select unnest(array[home_team, away_team]) as team from facts.games
where league = %(league)s
union
select unnest(array[home_team, away_team]) as team from facts.quotes
where league = %(league)s
union
select unnest(array[home_team, away_team]) as team from facts.lines
where league = %(league)s
union
select unnest(array[home_team, away_team]) as team from facts.outside_forecasts
where league = %(league)s
order by team
