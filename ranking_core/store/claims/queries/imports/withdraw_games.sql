-- What it replaced stands again, unless a still newer version has replaced this one.
with gone as (
    delete from claims.games
    where import_id = %(import_id)s
    returning claimed_id, game_date
),

restored as (
    update claims.games
    set
        replaced_by = (
            select min(newer.import_id)
            from ingest.imports as this
            inner join ingest.imports as newer on this.path = newer.path and this.import_id < newer.import_id
            inner join claims.games as c on this.import_id = c.import_id and newer.import_id = c.replaced_by
            where this.import_id = %(import_id)s
        )
    where replaced_by = %(import_id)s
    returning claimed_id, game_date
)

select
    claimed_id,
    game_date
from gone
union all
select
    claimed_id,
    game_date
from restored
