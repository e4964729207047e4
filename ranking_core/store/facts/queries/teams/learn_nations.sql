-- A nation that we know beats one that we do not, then a full name beats a cut one, and then the first stays.
insert into facts.cricket_teams as stored (team_id, nation, is_known_nation, is_full_name)
select distinct on (team_id)
    team_id,
    nation,
    is_known_nation,
    is_full_name
from named
group by team_id, nation, is_known_nation, is_full_name
order by team_id asc, is_known_nation desc, is_full_name desc, count(*) desc, nation
on conflict (team_id) do update
    set
        nation = excluded.nation,
        is_known_nation = excluded.is_known_nation,
        is_full_name = excluded.is_full_name
    where (excluded.is_known_nation, excluded.is_full_name) > (stored.is_known_nation, stored.is_full_name)
