-- An override can begin or end an absence that lasts, even where it changes no fact of its own date.
insert into results.changes (league, affects_from)
select
    c.league,
    min(c.date) as first_day
from claims.absences as c
inner join ingest.imports as i on c.import_id = i.import_id
where i.import_id = %(import_id)s and i.is_override
group by c.league
