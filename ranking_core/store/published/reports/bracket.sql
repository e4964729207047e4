-- One row per team, round and possible opponent, likeliest first, from the odds that stood on the day.
select
    b.as_of,
    b.team,
    o.title_probability,
    b.round,
    b.opponent,
    b.meeting_probability,
    b.win_probability,
    b.team_wins_so_far,
    b.opponent_wins_so_far
from rankings.bracket as b
inner join rankings.season_odds as o on b.league = o.league and b.as_of = o.as_of and b.team = o.team
where
    b.league = %(league)s and b.season = %(season)s
    and b.as_of = (
        select max(s.as_of) from rankings.season_odds as s
        where s.league = %(league)s and s.as_of <= %(day)s
    )
order by o.title_probability desc, b.team asc, b.round asc, b.meeting_probability desc, b.opponent asc;
