with gone as (
    delete from {claims}
    where import_id = %(import_id)s
    returning {leading}
)

select distinct {leading}::text from gone
