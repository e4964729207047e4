-- How has a nation done against each opponent, at home and elsewhere? One row per opponent and place.
with choice as materialized (
    select
        'test-men' as league,
        'India' as team
)

select
    case when g.home_team = choice.team then g.away_team else g.home_team end as opponent,
    g.home_team = choice.team and not g.is_neutral as is_home,
    count(*) as matches,
    count(*) filter (where g.winner = choice.team) as won,
    count(*) filter (where g.winner <> choice.team) as lost,
    max(g.game_date) filter (where g.winner = choice.team) as last_won
from rankings.games as g
inner join choice on g.league = choice.league and choice.team in (g.home_team, g.away_team)
group by opponent, is_home
order by opponent asc, is_home desc;
