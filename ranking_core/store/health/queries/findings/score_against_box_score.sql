select
    g.game_date as first_day,
    g.game_date as last_day,
    g.game_id,
    format(
        '%%s: the score is %%s %%s, %%s %%s (%%s), but the box score gives %%s',
        g.game_id, g.home_team, g.home_score, g.away_team, g.away_score, g.source,
        string_agg(b.team || ' ' || b.points, ', ' order by b.team = g.away_team)
    ) as description
from facts.games as g
inner join facts.box_scores as b on g.game_id = b.game_id
where g.league = %(league)s and g.game_date >= %(since)s and b.game_id >= %(since)s::text
group by g.game_id
having
    bool_or(
        (b.team, b.points) not in ((g.home_team, g.home_score), (g.away_team, g.away_score))
    )
