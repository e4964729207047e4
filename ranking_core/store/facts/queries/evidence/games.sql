-- One row per final or scheduled game.
-- Sources can differ on who is at home on a neutral floor, so a line is turned to fit its game.
-- Where no source gives a finished game's closing line, the last one quoted stands in.
select
    g.game_id,
    g.league,
    g.game_date,
    g.stage,
    g.home_team as home,
    g.away_team as away,
    g.is_neutral,
    case when g.status = 'final' then g.game_date + 1 end as counts_from,
    (1 + sign((g.home_score - g.away_score)::float8)) / 2 as home_result,
    (g.home_score - g.away_score)::float8 as home_margin,
    g.home_score::float8 as home_points,
    g.away_score::float8 as away_points,
    home_box.minutes::float8 as home_minutes,
    home_box.field_goals_made::float8 as home_field_goals_made,
    home_box.field_goals_attempted::float8 as home_field_goals_attempted,
    home_box.threes_made::float8 as home_threes_made,
    home_box.threes_attempted::float8 as home_threes_attempted,
    home_box.free_throws_made::float8 as home_free_throws_made,
    home_box.free_throws_attempted::float8 as home_free_throws_attempted,
    home_box.offensive_rebounds::float8 as home_offensive_rebounds,
    home_box.defensive_rebounds::float8 as home_defensive_rebounds,
    home_box.assists::float8 as home_assists,
    home_box.steals::float8 as home_steals,
    home_box.blocks::float8 as home_blocks,
    home_box.turnovers::float8 as home_turnovers,
    home_box.fouls::float8 as home_fouls,
    away_box.minutes::float8 as away_minutes,
    away_box.field_goals_made::float8 as away_field_goals_made,
    away_box.field_goals_attempted::float8 as away_field_goals_attempted,
    away_box.threes_made::float8 as away_threes_made,
    away_box.threes_attempted::float8 as away_threes_attempted,
    away_box.free_throws_made::float8 as away_free_throws_made,
    away_box.free_throws_attempted::float8 as away_free_throws_attempted,
    away_box.offensive_rebounds::float8 as away_offensive_rebounds,
    away_box.defensive_rebounds::float8 as away_defensive_rebounds,
    away_box.assists::float8 as away_assists,
    away_box.steals::float8 as away_steals,
    away_box.blocks::float8 as away_blocks,
    away_box.turnovers::float8 as away_turnovers,
    away_box.fouls::float8 as away_fouls,
    case when l.home_team = g.home_team then l.home_spread else -l.home_spread end as home_spread,
    l.total,
    (case when l.home_team = g.home_team then l.home_moneyline else l.away_moneyline end)::float8
        as home_moneyline,
    (case when l.home_team = g.home_team then l.away_moneyline else l.home_moneyline end)::float8
        as away_moneyline
from facts.games as g
left join facts.box_scores as home_box on (home_box.game_id, home_box.team) = (g.game_id, g.home_team)
left join facts.box_scores as away_box on (away_box.game_id, away_box.team) = (g.game_id, g.away_team)
left join facts.lines as l on g.game_id = l.game_id and g.status = 'final'
where
    g.league = %(league)s and g.game_date between %(first)s and %(last)s
    and g.status in ('final', 'scheduled')
    and (
        %(teams)s::text[] is null
        or g.home_team = any(%(teams)s::text[]) and g.away_team = any(%(teams)s::text[])
    )
order by counts_from, g.game_id
