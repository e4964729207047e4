select
    stored.source = 'import' or exists (
        select 1 from facts.games as g
        where g.game_id = stored.game_id
    )
