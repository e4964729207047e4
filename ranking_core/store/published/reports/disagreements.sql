-- Up to a hundred values on which two sources differ, latest games first.
-- A row's key begins with its game's id, or for a future ends with its league.
select
    d.relation,
    d.row_key,
    d.column_name,
    d.kept_source,
    d.kept_value,
    d.other_source,
    d.other_value
from rankings.disagreements as d
left join rankings.games as g on g.game_id = split_part(d.row_key, ' ', 1)
where
    coalesce(
        (case when d.relation = 'futures' then substring(d.row_key, '[^ ]+$') else g.league end)
        = any(%(leagues)s),
        true
    )
order by d.row_key desc, d.relation asc, d.column_name asc
limit 100;
