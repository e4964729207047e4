select
    s.as_of,
    s.season,
    s.team,
    s.conference,
    s.division,
    s.place,
    s.wins,
    s.losses,
    s.games_behind,
    s.point_differential,
    s.is_division_leader,
    s.tiebreaker,
    o.expected_wins,
    o.wins_low,
    o.wins_high,
    o.play_in_probability,
    o.playoff_probability,
    o.second_round_probability,
    o.conference_finals_probability,
    o.finals_probability,
    o.title_probability,
    o.market_title_probability,
    o.market_date,
    o.simulated_seasons,
    i.is_simulated,
    s.league
from rankings.standings as s
inner join rankings.season_odds as o on s.league = o.league and s.as_of = o.as_of and s.team = o.team
cross join rankings.instance as i
where s.league = %(league)s and s.as_of = %(as_of)s
order by s.conference, s.place
