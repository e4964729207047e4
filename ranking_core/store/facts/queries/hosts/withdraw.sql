delete from facts.hosts as stored
where
    stored.source = 'ground'
    and not exists (
        select 1 from inferred as i
        where (i.game_id, i.host) = (stored.game_id, stored.host)
    )
