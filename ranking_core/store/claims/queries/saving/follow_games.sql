-- The claimant's own word for that id decides, and else anyone's, unless there is a game with the id.
with renamed as (
    select distinct on (c.claimed_id)
        c.claimed_id,
        c.game_id
    from claims.games as c
    where
        c.claimed_id <> c.game_id
        and (
            (c.source, c.import_id, c.is_unlisted) = (%(source)s, %(import_id)s, false)
            or not exists (
                select 1 from facts.games as g
                where g.game_id = c.claimed_id
            )
        )
    order by c.claimed_id asc, (c.source, c.import_id) = (%(source)s, %(import_id)s) desc, c.game_id asc
)

update staged set game_id = renamed.game_id
from renamed
where staged.game_id = renamed.claimed_id
