-- One row per spelling and stint of each player whom none of the issuers has numbered.
select
    p.player_id,
    n.name_key,
    s.team,
    s.year
from facts.players as p
inner join facts.player_names as n on p.player_id = n.player_id
inner join facts.player_stints as s on p.player_id = s.player_id
where
    p.league = %(league)s
    and p.player_id not in (
        select i.player_id
        from facts.player_ids as i
        where split_part(i.outside_id, ':', 1) = any(%(issuers)s)
    )
