-- One row per match whose ground has no country yet, or whose teams have no full name.
with matches as (
    select
        m.game_id,
        m.game_date,
        m.first_team as home_team,
        m.second_team as away_team,
        array_remove(array[
            case
                when m.ground_id is null and h.host is null then 'place ' || coalesce(m.ground, m.game_id)
                when g.host is null and (g.source is null or m.game_date >= %(recent)s)
                    then 'ground ' || m.ground_id
            end,
            case when not one.is_full_name then 'team ' || one.team_id end,
            case when not other.is_full_name then 'team ' || other.team_id end
        ], null) as unknowns
    from facts.matches as m
    left join facts.hosts as h on m.game_id = h.game_id
    left join facts.grounds as g on m.ground_id = g.ground_id
    left join facts.cricket_teams as one on m.first_team_id = one.team_id
    left join facts.cricket_teams as other on m.second_team_id = other.team_id
    where m.league = any(%(leagues)s) and m.game_date between %(first)s and %(last)s
)

select
    game_id,
    game_date,
    'final' as status,
    home_team,
    away_team,
    unknowns
from matches
where cardinality(unknowns) > 0
order by game_date desc, game_id asc
